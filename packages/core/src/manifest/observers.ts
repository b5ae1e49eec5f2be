/** The kinds of work that an observer hears the start and the end of. */
const OBSERVED = [
  "Execution",
  "Agent",
  "Router",
  "Tool",
  "Model",
  "Rag",
  "Action",
  "Guardrail",
  "Channel",
  "Judge",
];

/** Every method of an observer that the runtime calls with an event. */
export const OBSERVER_HOOKS: readonly string[] = [
  ...OBSERVED.flatMap((kind) => [`on${kind}Start`, `on${kind}End`]),
  "onExecutionPause",
  "onExecutionResume",
  "onExecutionError",
  "onExecutionRejected",
  "onLaunchItemsTruncated",
  "onQuorumDecided",
];
