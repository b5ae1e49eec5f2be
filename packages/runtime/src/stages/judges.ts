import {
  type Answer,
  type JournalEntry,
  known,
  type StageEffect,
  type SucceededEntry,
  valueAt,
} from "@agboss/core";
import { type JudgedToolCall, type JudgeInput, JudgeVerdict } from "../authoring/judges.js";
import { copy } from "../dto/copy.js";
import type { OpenReply } from "../effects/agent-turn.js";
import { inputMessage } from "../effects/messages.js";
import { parseArguments } from "../effects/model-call.js";
import { callMethod, settle } from "../effects/user-code.js";
import type { Run } from "../engine/run.js";
import { messageOf } from "../errors/agboss-error.js";
import { AgentFailedError, BudgetExceededError } from "../errors/step-errors.js";
import type { LinkedOf } from "../link/link.js";
import { ModelCostError } from "../models/model-errors.js";
import type { StageKind } from "./stage-kind.js";

export const judges: StageKind = {
  kind: "judge",
  phase: "judges",
  stagesAt: ({ component: { part }, links }) =>
    (part.kind === "agent" ? (part.judges ?? []) : []).map((component) => ({
      name: links.ofKind(component, "judge").part.name,
      component,
    })),
  perform(attempt, effect) {
    const { key, visit, stage } = effect;
    const component = attempt.run.app.links.ofKind(stage.component, "judge");
    const node = visit.node.name;
    const args = [inputOf(attempt.run, effect, component)];
    return settle(
      () => callMethod(attempt, visit, { component, method: "judge", args }),
      (verdict) => entryOf(key, stage.name, verdict),
      (cause) =>
        cause instanceof BudgetExceededError || cause instanceof ModelCostError
          ? cause
          : new AgentFailedError(`The judge "${stage.name}" of "${node}" failed: ${messageOf(cause)}`, {
              cause,
              node,
            }),
    );
  },
};

function inputOf(run: Run, effect: StageEffect, { part }: LinkedOf<"judge">): JudgeInput<unknown> {
  const { journal, app } = run;
  const { visit } = effect;
  const answer = known(effect.answer, "the answer under review");
  const { gave, value } = journal[answer.entry] as SucceededEntry;
  const shape = part.reply.find(({ label }) => label === gave) ?? known(part.reply[0], "a judge's reply");
  return {
    reply: copy(value),
    variant: app.links.get(shape.dto).type,
    task: inputMessage(run, visit, { fields: app.links.ofKind(visit.node.component, "agent").part.input })
      .text,
    attempt: answer.retries,
    toolCalls: toolCallsOf(journal, answer),
  };
}

function toolCallsOf(journal: readonly JournalEntry[], { turns }: Answer): JudgedToolCall[] {
  return turns.flatMap(({ reply, results }) =>
    results.map((result, place) => {
      const { calls, value } = journal[reply] as SucceededEntry;
      const index = known(calls?.indexes[place], "a call's place");
      const call = known((value as OpenReply).message.calls[index], "a tool call");
      return {
        tool: call.name,
        arguments: parsed(call.arguments),
        result: valueAt(journal, result) as string,
      };
    }),
  );
}

function parsed(text: string): unknown {
  try {
    return parseArguments(text);
  } catch {
    return text;
  }
}

function entryOf(key: string, judge: string, verdict: unknown): SucceededEntry {
  if (!(verdict instanceof JudgeVerdict)) {
    throw new TypeError("`judge` must return JudgeVerdict.passed(…) or JudgeVerdict.failed(…)");
  }
  const { passed, reason, metrics } = verdict;
  if (!passed && (typeof reason !== "string" || reason.trim() === "")) {
    throw new TypeError("JudgeVerdict.failed needs a `reason` that the agent can act on");
  }
  const unfit = Object.entries(metrics ?? {}).find(([, figure]) => !Number.isFinite(figure));
  if (unfit) throw new TypeError(`the metric "${unfit[0]}" is not a finite number`);
  const value = { judge, ...(!passed && { reason }), ...(metrics && { metrics: { ...metrics } }) };
  return { type: "succeeded", key, accepted: passed, value };
}
