export type { BudgetPart } from "./manifest/budgets.js";
export * from "./manifest/checks.js";
export * from "./manifest/common.js";
export * from "./manifest/defaults.js";
export * from "./manifest/dto.js";
export * from "./manifest/features.js";
export * from "./manifest/graph.js";
export * from "./manifest/knowledge.js";
export * from "./manifest/manifest.js";
export * from "./manifest/members.js";
export * from "./manifest/memory.js";
export * from "./manifest/observers.js";
export type * from "./manifest/parts.js";
export * from "./manifest/pii.js";
export * from "./manifest/producers.js";
export * from "./manifest/prompt.js";
export * from "./manifest/routing.js";
export * from "./manifest/text-start.js";
export * from "./manifest/variants.js";

export * from "./dto/index.js";

export * from "./models/serving.js";
export * from "./models/standard.js";
export * from "./models/variables.js";

export * from "./effects/effect.js";
export type * from "./effects/handle.js";
export type * from "./effects/notice.js";
export * from "./effects/outcome.js";
export * from "./effects/stage.js";

export * from "./journal/entry.js";
export * from "./journal/excerpt.js";
export * from "./journal/facts.js";
export * from "./journal/resolve.js";
export * from "./journal/retry.js";

export type { WorkflowPlan } from "./interpreter/frame.js";
export { STEPS_LIMIT_CLASS, VISITS_LIMIT_CLASSES, handlerFor } from "./interpreter/handlers.js";
export { Interpreter } from "./interpreter/interpreter.js";
export { LinkedList, type ListLink } from "./interpreter/linked-list.js";
export type { EffectPort, Fiber } from "./interpreter/scheduler.js";

export { isObject, isPlainObject, isRecord } from "./objects.js";
export { closest } from "./spelling.js";
