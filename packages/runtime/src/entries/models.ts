export { type ModelPrice, TokenLimit } from "../authoring/model-options.js";
export { RetryPolicy } from "../authoring/retry-policy.js";
export { ModelCallError } from "../models/model-errors.js";
export { Reasoning, ReasoningEffort, type ReasoningOptions } from "../models/reasoning.js";
