import { ALL_TURNS, type AgentPart, builtInId, type ComponentId, type RouterPart } from "@agboss/core";
import { numberOf } from "../model/expect.js";
import type { ClassReader } from "./class-reader.js";
import { isAbstract } from "./deps.js";

/** Of an application, a workflow, an agent or a model router. */
export const MEMORY_OPTIONS = ["uncompactedTurns", "compaction"];
export const AGENT_MEMORY_OPTIONS = [...MEMORY_OPTIONS, "memoryStrategy", "rememberToolCalls"];

export function readMemory(reader: ClassReader): { compaction?: ComponentId } {
  const { options, expect, context, report } = reader;
  const turns = options.get("uncompactedTurns");
  const isAll = turns?.kind === "literal" && turns.value === ALL_TURNS;
  if (turns && !isAll) {
    const expected = "a whole number, 0 or more, or TurnLimit.ALL";
    checkCount(reader, "uncompactedTurns", 0, expected, "compaction.uncompacted-turns-invalid");
  }

  const value = options.get("compaction");
  const named = value && expect.class(value, "`compaction`", "compaction.not-a-compaction");
  if (!named) return {};
  if (context.acquaintance(named.ref)?.kind === "compaction") return { compaction: named.ref.id };
  report("compaction.not-a-compaction", named.span, `${named.ref.name} is not a @Compaction.`);
  return {};
}

export function readRouterMemory(reader: ClassReader): Pick<RouterPart, "compaction" | "asksForMemory"> {
  const asks = !!reader.options.get("input") && MEMORY_OPTIONS.some((key) => reader.options.get(key));
  return { ...readMemory(reader), ...(asks && { asksForMemory: true }) };
}

export function readAgentMemory(
  reader: ClassReader,
): Pick<AgentPart, "compaction" | "asksForMemory" | "memoryStrategy" | "rememberToolCalls"> {
  const { options } = reader;
  const memoryStrategy = readStrategy(reader);
  const remembers = options.flag("rememberToolCalls");
  if (remembers && !options.get("tools") && !reader.structure.failed) {
    options.forbid("rememberToolCalls", "on an agent without `tools`");
  }
  const asks = !!options.get("input") && (!!memoryStrategy || !!remembers);
  return {
    ...readRouterMemory(reader),
    ...(asks && { asksForMemory: true }),
    ...(memoryStrategy && { memoryStrategy }),
    ...(remembers && { rememberToolCalls: true }),
  };
}

/** A setting may be any expression, and the runtime checks it. One that is static need not wait for that. */
export function checkCount(
  { options, expect }: ClassReader,
  key: string,
  min: number,
  expected: string,
  code: "compaction.invalid-setting" | "compaction.uncompacted-turns-invalid",
): void {
  const value = options.get(key);
  const count = numberOf(value) ?? NaN;
  if (!value || value.kind === "unknown" || (Number.isSafeInteger(count) && count >= min)) return;
  expect.wrong(value, `\`${key}\``, expected, code);
}

function readStrategy({ options, expect, context, report }: ClassReader): ComponentId | undefined {
  const value = options.get("memoryStrategy");
  const named = value && expect.class(value, "`memoryStrategy`", "memory.not-a-strategy");
  if (!named) return undefined;
  const { ref, span } = named;
  if (!ref.ancestors.includes(builtInId("BaseMemoryStrategy"))) {
    report("memory.not-a-strategy", span, `${ref.name} does not extend BaseMemoryStrategy.`);
  } else if (
    context.acquaintance(ref)?.kind !== "service" ||
    isAbstract(context.symbols.declarationOf(ref.id))
  ) {
    report("memory.not-a-strategy", span, `${ref.name} is not an @Injectable class that can be created.`);
  } else {
    return ref.id;
  }
  return undefined;
}
