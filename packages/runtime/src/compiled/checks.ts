export { inputGuardrails, outputGuardrails } from "../stages/guardrails.js";
export { judges } from "../stages/judges.js";
