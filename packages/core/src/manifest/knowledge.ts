import type { ComponentId } from "./common.js";
import type { AgentPart, RagUse } from "./parts.js";

/** The knowledge bases that an agent uses, in one mode or in any. */
export function basesOf({ rag = [] }: AgentPart, mode?: RagUse["mode"]): ComponentId[] {
  return rag.flatMap((one) => (mode === undefined || one.mode === mode ? [one.use] : []));
}

export function searchToolName(base: string): string {
  return `search-${base.replace(/-rag$/, "")}-tool`;
}
