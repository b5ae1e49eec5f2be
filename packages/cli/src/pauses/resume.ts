import type { Answer, RunDetails } from "@agboss/runtime";
import { CommandError, UsageError } from "../failure.js";
import { resumeShown } from "../progress/shown.js";
import { recoverLine } from "../session/command-lines.js";
import { drive, reportRun, type Rested } from "../session/drive.js";
import { readObject } from "../session/read-input.js";
import { inSession, type Session, type SessionOptions } from "../session/session.js";
import { stderr } from "../terminal/output.js";
import { Prompter } from "../terminal/prompter.js";
import { askAndResume } from "./ask.js";
import { pauseLine, waitingText } from "./print-pauses.js";

const USAGE = { code: "cli.missing-answer" };

export interface ResumeOptions extends SessionOptions {
  readonly approve?: boolean;
  readonly reject?: boolean;
  readonly reason?: string;
  readonly arguments?: string;
  readonly reply?: string;
  readonly answer?: string;
  readonly pause?: string;
  readonly answeredBy?: string;
}

export function resume(thread: string, options: ResumeOptions): Promise<never> {
  const { pause: pauseId, answeredBy } = options;
  return inSession(
    options,
    async (session, answer) => {
      const run = await session.openFor(() => session.activeRun(thread));
      const result = answer
        ? await drive(session, thread, (_app, signal) =>
            resumeShown(session, thread, { ...answer, pauseId }, { ...session.caller, answeredBy, signal }),
          )
        : await ask(session, thread, run, options);
      await reportRun(session, result);
    },
    () => answerIn(options),
  );
}

async function answerIn(options: ResumeOptions): Promise<Answer | undefined> {
  const { approve = false, reject = false, reason, reply, answer } = options;
  if (options.arguments !== undefined && !approve) {
    throw new UsageError("`--arguments` goes with `--approve`.", USAGE);
  }
  if (approve || reject) {
    const edited =
      options.arguments === undefined ? undefined : await readObject("--arguments", options.arguments);
    return { approved: approve, reason, overrideArguments: edited };
  }
  if (reason !== undefined) throw new UsageError("`--reason` goes with `--approve` or `--reject`.", USAGE);
  if (answer !== undefined) return { answer: await readObject("--answer", answer) };
  return reply === undefined ? undefined : { reply };
}

async function ask(
  session: Session,
  thread: string,
  run: RunDetails | undefined,
  { pause: pauseId, answeredBy }: ResumeOptions,
): Promise<Rested> {
  if (!run?.pauses.length) {
    throw new CommandError(`The thread "${thread}" has no open pause.`, {
      code: "run.not-paused",
      fix:
        run?.status === "paused"
          ? `Its pause has expired, or its answer has not been taken up. Continue it with: ${recoverLine(session.options)}`
          : "`agboss runs --status paused` lists the threads that wait.",
    });
  }
  const unanswered = (message: string): UsageError =>
    new UsageError(message, { ...USAGE, fix: `Answer one of its pauses.\n${waitingText(session, run)}` });
  if (!process.stdin.isTTY) throw unanswered("No answer was given, and there is no terminal to ask on.");

  const pause = run.pauses.find((one) =>
    pauseId === undefined ? (one.role === undefined) === (answeredBy === undefined) : one.pauseId === pauseId,
  );
  if (!pause) throw unanswered("No open pause fits these options.");
  stderr.line(pauseLine(pause));
  const result = await askAndResume(session, new Prompter(), { thread, pause, answeredBy });
  if (!result) throw unanswered("No answer was given, so the pause stays open.");
  return result;
}
