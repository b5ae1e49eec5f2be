import type { Visit } from "@agboss/core";
import { toolsOf } from "../effects/calls.js";
import type { Run } from "../engine/run.js";
import type { ChatMessage } from "../models/chat-model.js";
import { preparedBy } from "../stages/stage-kind.js";
import { latestWithin, MAX_HISTORY_LENGTH } from "./limits.js";
import type { Handover, RememberedCall, TurnSummary } from "./records.js";
import type { Reading } from "./settings.js";
import type { MemoryTurn } from "./strategy.js";
import { type RememberedTurn, summariesIn } from "./thread.js";
import { callMessages, lengthOfCall } from "./tool-calls.js";
import { STRATEGY, summariesWritten } from "./written.js";

/** A strategy's view in the journal. Only what the strategy wrote itself is copied. */
export interface ChosenView {
  /** A number names a turn of the thread. */
  readonly history: readonly (number | MemoryTurn)[];
  /** A number names a summary, by the last turn that it covers. */
  readonly summaries: readonly (number | string)[];
  readonly handover?: Handover;
}

/** A turn as one node sees it. */
interface SeenTurn {
  readonly number: number;
  readonly text: MemoryTurn;
  readonly calls: readonly RememberedCall[];
}

/** A node's summaries, its window, and any earlier turns that no summary covers. */
export function offeredTo(
  run: Run,
  { window, compaction }: Reading,
): { turns: RememberedTurn[]; summaries: TurnSummary[] } {
  const { length, turns } = run.memory;
  const summaries = compaction ? summariesIn(turns, compaction, summariesWritten(run)) : [];
  const hidden = Math.min(length - window, compaction ? (summaries.at(-1)?.through ?? 0) : Infinity);
  return { turns: turns.filter(({ number }) => number > hidden), summaries };
}

/** What stands between a node's instructions and its input. It is trimmed by whole turns, and holds no part of this run. */
export function rememberedMessages(run: Run, visit: Visit): ChatMessage[] {
  const reading = run.app.memory.readingOf(visit.execution.workflow, visit.node.component);
  const chosen = (visit.prepared && preparedBy(run, visit, STRATEGY)[0]?.value) as ChosenView | undefined;
  if (!reading || (!chosen && run.memory.turns.length === 0)) return [];
  const { history, summaries } = seenBy(run, visit, reading, chosen);
  const lengthOf = ({ text, calls }: SeenTurn): number =>
    calls.reduce((sum, call) => sum + lengthOfCall(call), text.input.length + text.output.length);
  return [
    ...summaryMessages(summaries),
    ...latestWithin(history, MAX_HISTORY_LENGTH, lengthOf).flatMap(
      ({ number, text, calls }): ChatMessage[] => [
        { role: "user", text: text.input },
        ...callMessages(number, calls),
        { role: "assistant", text: text.output, calls: [] },
      ],
    ),
  ];
}

function seenBy(
  run: Run,
  visit: Visit,
  reading: Reading,
  chosen: ChosenView | undefined,
): { history: SeenTurn[]; summaries: string[] } {
  const { part } = reading;
  const tools = part.kind === "agent" && part.rememberToolCalls ? toolsOf(run, visit) : [];
  const isShown = ({ agent, name }: RememberedCall): boolean =>
    agent === part.name && tools.some((tool) => tool.part.name === name);
  const seen = ({ number, text, stored }: RememberedTurn): SeenTurn => ({
    number,
    text,
    calls: stored.memory?.calls?.filter(isShown) ?? [],
  });
  const { turns, summaries } = offeredTo(run, reading);
  if (!chosen) return { history: turns.map(seen), summaries: summaries.map(({ text }) => text) };

  // What the store has forgotten since is left out.
  const byNumber = new Map(run.memory.turns.map((turn) => [turn.number, turn]));
  return {
    history: chosen.history.flatMap((one) => {
      if (typeof one !== "number") return { number: 0, text: one, calls: [] };
      const turn = byNumber.get(one);
      return turn ? seen(turn) : [];
    }),
    summaries: chosen.summaries.flatMap((one) =>
      typeof one === "string" ? one : (summaries.find(({ through }) => through === one)?.text ?? []),
    ),
  };
}

/** They get a reply, because some models take only roles that alternate. */
function summaryMessages(summaries: readonly string[]): ChatMessage[] {
  if (summaries.length === 0) return [];
  return [
    { role: "user", text: `### summary of the conversation so far\n${summaries.join("\n\n")}` },
    { role: "assistant", text: "Noted.", calls: [] },
  ];
}
