import { builtInId, type PauseEffect } from "@agboss/core";
import { type Answer, checkId, invalid, type ResumeOptions } from "../app/call-options.js";
import type { AnyClass } from "../authoring/class.js";
import { type Ask, askAt, roleOf } from "../effects/pauses/ask.js";
import { approvalOf, type Decision, subjectOf } from "../effects/pauses/decision.js";
import type { Attempt } from "../engine/attempt.js";
import type { RunState } from "../engine/run-state.js";
import { AgbossError } from "../errors/agboss-error.js";
import { checkOptionKeys } from "../errors/option-keys.js";
import { NotPausedError, ReplyInterpreterMissingError, UnknownPauseError } from "../errors/pause-errors.js";
import { featureOf } from "../link/features.js";
import { partOf } from "../link/link.js";
import { checkOwner } from "./load.js";

const MAX_REPLY_LENGTH = 100_000;

export function checkAnswer(answer: Answer): void {
  checkOptionKeys("resume's answer", answer, [
    "pauseId",
    "approved",
    "reason",
    "overrideArguments",
    "reply",
    "answer",
  ]);
  const { pauseId, reply, answer: typed, ...decision } = answer;
  if (pauseId !== undefined) checkId("`pauseId`", pauseId);
  const forms = [reply, typed, Object.values(decision).find((value) => value !== undefined)];
  if (forms.filter((form) => form !== undefined).length !== 1) {
    throw invalid("The answer of resume", "one of { approved }, { reply } and { answer }");
  }
  if (reply !== undefined && (typeof reply !== "string" || reply.length > MAX_REPLY_LENGTH)) {
    throw invalid("`reply`", `a string of up to ${MAX_REPLY_LENGTH} characters`);
  }
}

export function nameOfRole(role: AnyClass | string): string {
  const part = partOf(role);
  if (part?.kind === "channelRole") return part.name;
  checkId("`role`, unless it is a @ChannelRole class,", role);
  return role;
}

/** The pause that is meant, if this caller may answer it. */
export function choosePause(
  state: RunState,
  pauseId: string | undefined,
  options: ResumeOptions,
): PauseEffect {
  const { run } = state;
  const askOf = ({ ask }: PauseEffect): Ask => askAt(run.journal, ask);
  const open = state.pauses;
  const meant = pauseId === undefined ? open : open.filter((pause) => askOf(pause).pauseId === pauseId);
  if (!meant[0]) throw missing(state, pauseId);
  const [only, second] = meant.filter((pause) => !refusalOf(state, askOf(pause), options));
  if (!only) throw refusalOf(state, askOf(meant[0]), options) as Error;
  if (!second) return only;
  throw new AgbossError(
    "pause.ambiguous",
    `The thread "${run.threadId}" has several open pauses. Say which one with \`pauseId\`.`,
  );
}

export function alreadyAnswered(): NotPausedError {
  return new NotPausedError(
    "The pause has been answered already, or withdrawn. This answer changes nothing.",
    "pause.already-answered",
  );
}

function missing({ run }: RunState, pauseId: string | undefined): Error {
  if (pauseId === undefined) {
    return new NotPausedError(`The run on the thread "${run.threadId}" is not paused.`);
  }
  const wasOpen = run.journal.some(
    (entry, index) => "opens" in entry && askAt(run.journal, index).pauseId === pauseId,
  );
  return wasOpen
    ? alreadyAnswered()
    : new UnknownPauseError(`The run on the thread "${run.threadId}" has no pause "${pauseId}".`);
}

function refusalOf(
  { run }: RunState,
  { role }: Ask,
  { owner, answeredBy, role: held }: ResumeOptions,
): unknown {
  const wrong = (why: string): Error => new AgbossError("pause.wrong-answerer", why);
  if (held !== undefined && nameOfRole(held) !== role) {
    return wrong(`This pause is not for the role "${nameOfRole(held)}".`);
  }
  if (role !== undefined) {
    const mayAnswer = answeredBy !== undefined && answeredBy !== run.owner;
    return mayAnswer
      ? undefined
      : wrong(`The role "${role}" answers this pause, through \`answeredBy\`. The thread's owner cannot.`);
  }
  try {
    checkOwner(run, owner);
    return undefined;
  } catch (error) {
    return error;
  }
}

/** Validates an answer against its pause, after having a reply interpreted. */
export async function decisionOf(attempt: Attempt, effect: PauseEffect, answer: Answer): Promise<Decision> {
  const { run } = attempt;
  const { pauseId: _pauseId, reply, answer: typed, ...decision } = answer;
  const subject = subjectOf(run, effect);
  const mismatch = (what: string): Error =>
    new AgbossError("pause.wrong-answer", `"${subject.name}" waits for ${what}.`);
  if (subject.kind === "tool") {
    if (typed !== undefined) throw mismatch("an approval: resume it with { approved }");
    if (reply === undefined) return approvalOf(run, effect, decision);
    const interpreter = roleOf(run.app.links, subject)?.replyInterpreter;
    if (interpreter === undefined) {
      throw new ReplyInterpreterMissingError(
        `The channel of ${subject.name} has no role with a \`replyInterpreter\`. Answer with \`approved\` instead of \`reply\`.`,
      );
    }
    const { interpretReply } = featureOf(run.app, "channels");
    return approvalOf(run, effect, await interpretReply(attempt, effect, interpreter, reply));
  }
  const { output } = subject;
  const takesWords = output.dto === builtInId("WorkflowPauseAnswerDto");
  const given = typed ?? (reply !== undefined && takesWords ? { replyWith: reply } : undefined);
  if (given === undefined) throw mismatch(`a ${output.label}: resume it with { answer }`);
  return { answer: run.app.validators.of(output, "strict")(given) };
}
