import type { ComponentId } from "./common.js";
import type { AgentPart, ApplicationPart, Part, RouterPart, WorkflowPart } from "./parts.js";

/** What `TurnLimit.ALL` stands for. */
export const ALL_TURNS = "all";

export type MemoryReader = AgentPart | RouterPart;

/** A node with declared fields reads nothing else, unless it asks for the thread's memory itself. */
export function readsMemory(part: Part): part is MemoryReader {
  const asksModel = part.kind === "agent" || (part.kind === "router" && part.decidedBy === "model");
  return asksModel && (!part.input || !!part.asksForMemory);
}

/** The innermost wins. A nested workflow takes nothing from the workflow around it. */
export function compactionOf(
  reader: MemoryReader,
  workflow: WorkflowPart,
  root: ApplicationPart | WorkflowPart | undefined,
): ComponentId | undefined {
  return (
    reader.compaction ?? workflow.compaction ?? (root?.kind === "application" ? root.compaction : undefined)
  );
}
