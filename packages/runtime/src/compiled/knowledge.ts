export { retrieval } from "../knowledge/context-stage.js";
export { retrieve } from "../knowledge/retrieve.js";
