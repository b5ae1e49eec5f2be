export { performExtract, performVote } from "../effects/launch.js";
export { performRouter } from "../effects/router.js";
