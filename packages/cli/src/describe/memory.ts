import { type ApplicationPart, compactionOf, type Part, readsMemory, type WorkflowPart } from "@agboss/core";
import type { BuiltProject } from "../project/built-project.js";
import type { MemoryDescription } from "./description.js";

/** What a node remembers beyond its latest turns, whose number is a setting and so in no manifest. */
export function describeMemory(
  project: BuiltProject,
  part: Part,
  workflow: WorkflowPart,
  application: ApplicationPart | undefined,
): MemoryDescription | undefined {
  if (!readsMemory(part)) return undefined;
  const id = compactionOf(part, workflow, application);
  const { name = "", strategy = "none" } = id === undefined ? {} : project.partOfKind(id, "compaction");
  const agent = part.kind === "agent" ? part : undefined;
  const memory = {
    compaction: strategy === "none" ? undefined : { name, strategy },
    strategy: agent?.memoryStrategy && project.part(agent.memoryStrategy).className,
    remembersToolCalls: agent?.rememberToolCalls,
  };
  return Object.values(memory).some(Boolean) ? memory : undefined;
}
