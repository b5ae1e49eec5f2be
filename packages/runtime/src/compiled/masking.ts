export { Privacy } from "../pii/privacy.js";
export { piiCheck } from "../pii/stage.js";
