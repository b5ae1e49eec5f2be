export {
  builtInId,
  type ComponentId,
  type Json,
  type JsonSchema,
  known,
  type Shape,
} from "./manifest/common.js";
export * from "./manifest/dto.js";
export * from "./manifest/graph.js";
export * from "./manifest/manifest.js";
export type * from "./manifest/parts.js";
export * from "./manifest/members.js";
export * from "./manifest/producers.js";
export * from "./manifest/prompt.js";
export * from "./manifest/routing.js";

export * from "./dto/index.js";

export type * from "./effects/effect.js";
export type * from "./effects/handle.js";
export * from "./effects/outcome.js";

export * from "./journal/entry.js";
export * from "./journal/resolve.js";

export { handlerFor, STEPS_LIMIT_CLASS, VISITS_LIMIT_CLASSES } from "./interpreter/handlers.js";
export { Interpreter, type RunEnd } from "./interpreter/interpreter.js";
export type { EffectPort } from "./interpreter/scheduler.js";
export type { WorkflowPlan } from "./interpreter/scope.js";
