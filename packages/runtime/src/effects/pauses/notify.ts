import type { PauseEffect, SucceededEntry } from "@agboss/core";
import { type ApprovalAsk, type ChannelAsk, ChannelOutcome } from "../../authoring/channels.js";
import { copy } from "../../dto/copy.js";
import type { Attempt } from "../../engine/attempt.js";
import type { Run } from "../../engine/run.js";
import { messageOf } from "../../errors/agboss-error.js";
import { AgentFailedError } from "../../errors/step-errors.js";
import { callMethod } from "../user-code.js";
import { type Ask, askAt } from "./ask.js";
import { approvalOf, subjectOf } from "./decision.js";
import { summaryOf } from "./summary.js";

/** Tells the tool's channel of a pause. If the channel decides, that counts as any answer does: the first wins. */
export function performNotify(attempt: Attempt, effect: PauseEffect): Promise<SucceededEntry> {
  const { app, journal } = attempt.run;
  const { expiresAt } = askAt(journal, effect.ask);
  if (expiresAt === undefined) return send(attempt, effect);

  // The pause expires on time, even if the channel never returns.
  const left = expiresAt - app.now();
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve({ type: "succeeded", key: effect.key });
    if (left <= 0) {
      giveUp();
      return;
    }
    const stopTimer = (attempt.onAbort = app.clock.schedule({ milliseconds: left }, giveUp));
    void send(attempt, effect).then(resolve, reject).finally(stopTimer);
  });
}

async function send(attempt: Attempt, effect: PauseEffect): Promise<SucceededEntry> {
  const { run } = attempt;
  const { links, container } = run.app;
  const { key, visit } = effect;
  const part = subjectOf(run, effect);
  const ask = askAt(run.journal, effect.ask);
  if (part.kind !== "tool" || part.channel === undefined) return { type: "succeeded", key };

  const named = links.get(part.channel);
  const instance = container.get(named.type) as object;
  const component = links.of(instance.constructor) ?? named;
  const name = "name" in component.part ? component.part.name : component.part.className;
  const given: ChannelAsk = {
    pauseId: ask.pauseId,
    thread: run.threadId,
    tenantId: run.tenant.tenantId,
    executionId: run.executionId,
    owner: run.owner,
    agent: ask.node,
    expiresAt: ask.expiresAt === undefined ? undefined : new Date(ask.expiresAt).toISOString(),
    value: approvalAskOf(ask),
  };
  try {
    const outcome = await callMethod(attempt, visit, { component, instance, method: "send", args: [given] });
    if (!(outcome instanceof ChannelOutcome)) {
      throw new TypeError("`send` must return ChannelOutcome.awaitReply() or ChannelOutcome.decided(…)");
    }
    const { decision } = outcome as ChannelOutcome;
    if (decision) attempt.decision = { ...approvalOf(run, effect, decision), by: name };
    return { type: "succeeded", key };
  } catch (cause) {
    // The message may have gone out, and an answer that the store has accepted stands.
    if (await isAnswered(run, ask)) return { type: "succeeded", key };
    throw new AgentFailedError(
      `The agent "${ask.node}" failed: the channel "${name}" could not ask about ${ask.name}: ${messageOf(cause)}`,
      { cause, node: ask.node },
    );
  }
}

async function isAnswered({ app, executionId }: Run, { pauseId }: Ask): Promise<boolean> {
  try {
    const [inbox] = await app.store.pauses.findInboxes([executionId]);
    return !!inbox?.decisions.some((one) => one.pauseId === pauseId);
  } catch {
    // The channel's failure says more, and the next commit will report the store's.
    return false;
  }
}

export function approvalAskOf(ask: Ask): ApprovalAsk {
  return { callId: ask.callId ?? "", tool: ask.name, arguments: copy(ask.args), summary: summaryOf(ask) };
}
