export { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
export { ModelCallError } from "../models/model-errors.js";
export { Reasoning, ReasoningEffort, type ReasoningOptions } from "../models/reasoning.js";
