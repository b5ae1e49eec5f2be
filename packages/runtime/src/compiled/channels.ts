export { interpretReply } from "../effects/pauses/interpret.js";
export { performNotify } from "../effects/pauses/notify.js";
