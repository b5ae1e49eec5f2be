import type { Answer, Pause } from "@agboss/runtime";
import { resumeShown } from "../progress/shown.js";
import { drive, type Rested } from "../session/drive.js";
import { whyNotJson } from "../session/read-input.js";
import { isCoded } from "../session/run-failure.js";
import type { Session } from "../session/session.js";
import { stderr } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";
import type { Prompter } from "../terminal/prompter.js";
import { answerFormOf } from "./subject.js";

/** The refusals after which the pause is still open for a better answer. */
const BAD_ANSWER = [
  "dto.invalid",
  "option.invalid",
  "pause.wrong-answer",
  "pause.no-reply-interpreter",
  "pause.uninterpretable-reply",
];

export interface Asking {
  readonly thread: string;
  readonly pause: Pause;
  readonly answeredBy?: string | undefined;
}

/** Asks until the run accepts an answer, and drives it on. Gives nothing if the input ends first. */
export async function askAndResume(
  session: Session,
  prompter: Prompter,
  { thread, pause, answeredBy }: Asking,
): Promise<Rested | undefined> {
  const { pauseId } = pause;
  const { question, read } = readerFor(session, pause);
  for (;;) {
    const line = await session.supervisor.unlessInterrupted(() => prompter.ask(question));
    if (line === undefined) return undefined;
    const answer = await read(line);
    if (typeof answer === "string") {
      stderr.line(answer);
      continue;
    }
    try {
      return await drive(session, undefined, (_app, signal) =>
        resumeShown(session, thread, { ...answer, pauseId }, { ...session.caller, answeredBy, signal }),
      );
    } catch (error) {
      if (!isCoded(error) || error.executionId !== undefined || !BAD_ANSWER.includes(error.code)) throw error;
      stderr.line(error.code === "pause.no-reply-interpreter" ? "Answer y or n." : printable(error.message));
    }
  }
}

interface Reader {
  readonly question: string;
  /** Gives the answer, or what is wrong with the line. */
  readonly read: (line: string) => Answer | string | Promise<Answer | string>;
}

function readerFor({ project }: Session, pause: Pause): Reader {
  if (pause.kind === "approval") {
    return { question: `Approve ${pause.tool ?? pause.node}? [y, n, or n and a reason]`, read: readDecision };
  }
  const form = answerFormOf(project, pause);
  return form.isText
    ? { question: "Your answer:", read: (reply) => ({ reply }) }
    : { question: `Your answer (${form.label}):`, read: readJson };
}

/**
 * Only a plain yes approves: "yes, but only half" is no approval of the call as it stands. Other words are for the
 * role's reply interpreter, if there is one.
 */
function readDecision(line: string): Answer {
  if (/^y(es)?$/i.test(line)) return { approved: true };
  const rejection = /^no?(?:[\s,.:]+(.*))?$/is.exec(line);
  return rejection ? { approved: false, reason: rejection[1] || undefined } : { reply: line };
}

async function readJson(line: string): Promise<Answer | string> {
  try {
    return { answer: JSON.parse(line) as object };
  } catch {
    return `The answer ${await whyNotJson(line)}`;
  }
}
