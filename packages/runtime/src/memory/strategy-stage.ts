import { known, type StageEffect, type SucceededEntry } from "@agboss/core";
import { inputMessage } from "../effects/messages.js";
import { callMethod } from "../effects/user-code.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import { AgentFailedError } from "../errors/step-errors.js";
import { fieldOf } from "../settings/rules.js";
import type { StageKind } from "../stages/stage-kind.js";
import { handOver } from "./handover.js";
import { clipped } from "./limits.js";
import type { BaseMemoryStrategy, MemoryContext, MemoryTurn } from "./strategy.js";
import { type ChosenView, offeredTo } from "./view.js";
import { STRATEGY } from "./written.js";

/** Asks an agent's `memoryStrategy` what the visit remembers. Its value is a `ChosenView`. */
export const strategyStage: StageKind = {
  kind: STRATEGY,
  phase: "before",
  stagesAt: ({ component: { part } }) =>
    part.kind === "agent" && part.memoryStrategy ? [{ name: "view", component: part.memoryStrategy }] : [],
  perform: choose,
};

async function choose(attempt: Attempt, { key, visit, stage }: StageEffect): Promise<SucceededEntry> {
  const { run } = attempt;
  const { app, threadId, tenant } = run;
  const { name: node, component: agent } = visit.node;
  const component = app.links.get(stage.component);
  const { className } = component.part;
  const instance = app.container.get(component.type) as BaseMemoryStrategy;
  const call = async <Result>(
    method: string,
    input: object,
    read: (value: unknown) => Result,
  ): Promise<Result> => {
    try {
      return read(await callMethod(attempt, visit, { component, instance, method, args: [input] }));
    } catch (cause) {
      const message = `The agent "${node}" failed in ${className}.${method}: ${messageOf(cause)}`;
      throw new AgentFailedError(message, { cause, node });
    }
  };

  const handover =
    instance.updateMemory &&
    (await handOver(attempt, className, (update) => call("updateMemory", update, () => undefined)));
  const { part } = app.links.ofKind(agent, "agent");
  const offered = offeredTo(run, known(app.memory.readingOf(visit.execution.workflow, agent), "a reading"));
  const context: MemoryContext = {
    tenantId: tenant.tenantId,
    threadId,
    agent: node,
    input: inputMessage(run, visit, { fields: part.input }).text,
    history: offered.turns.map(({ text }) => text),
    summaries: offered.summaries.map(({ text }) => text),
  };
  const view = await call("buildContext", context, (value) => readView(value, offered));
  return { type: "succeeded", key, value: { ...view, ...(handover && { handover }) } satisfies ChosenView };
}

function readView(view: unknown, offered: ReturnType<typeof offeredTo>): ChosenView {
  const [history, summaries] = [fieldOf(view, "history"), fieldOf(view, "summaries")];
  if (!isListOf(history, isTurn) || !isListOf(summaries, isText)) {
    throw new TypeError(
      "it must return { history, summaries }: a list of { input, output } texts, and a list of texts",
    );
  }
  const numbers = new Map(offered.turns.map(({ text, number }) => [text, number]));
  return {
    // A turn is shown once, since the ids of its calls must not repeat.
    history: [...new Set(history)].map(
      (turn) => numbers.get(turn) ?? { input: clipped(turn.input), output: clipped(turn.output) },
    ),
    summaries: summaries.map(
      (text) => offered.summaries.find((one) => one.text === text)?.through ?? clipped(text),
    ),
  };
}

function isListOf<Item>(value: unknown, fits: (item: unknown) => item is Item): value is Item[] {
  return Array.isArray(value) && value.every(fits);
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isTurn(value: unknown): value is MemoryTurn {
  return isText(fieldOf(value, "input")) && isText(fieldOf(value, "output"));
}
