import { waitingText } from "../pauses/print-pauses.js";
import { commandLine, recoverLine } from "./command-lines.js";
import { type CodedError, isCoded, type RunFailure } from "./run-failure.js";
import type { Session } from "./session.js";

const MISDIRECTED = ["pause.ambiguous", "pause.unknown", "pause.wrong-answer", "pause.wrong-answerer"];

/** The runtime's errors speak of its API. This adds the commands that help to what a call throws. */
export async function advised<Result>(
  session: Session,
  thread: string | undefined,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    // Advice reads the store, which may be what failed.
    if (isCoded(error)) Object.assign(error, await adviceOn(session, error, thread).catch(() => undefined));
    throw error;
  }
}

async function adviceOn(
  session: Session,
  { code, executionId, compensations = [] }: CodedError,
  thread: string | undefined,
): Promise<Pick<RunFailure, "fix" | "retry">> {
  const { app, options } = session;
  if (code === "app.stopping") {
    return session.isOnTemporal ? {} : { fix: `Continue it with: ${recoverLine(options)}` };
  }
  if (executionId !== undefined) {
    if (compensations.some(({ status }) => status !== "unknown")) return {};
    const run = await app.runs.get(executionId, { tenant: options.tenant });
    if (run?.status !== "failed") return {};
    return { retry: commandLine(options, "runs retry", executionId, { owner: run.owner }) };
  }
  if (code === "run.thread-owner") return { fix: "Give `--owner` the id that the thread was begun with." };
  if (thread === undefined) return {};
  if (code === "run.incompatible-version") {
    const cancel = commandLine(options, "cancel", thread, { owner: options.owner, force: true });
    return { fix: `To drop the run without undoing its steps: ${cancel}` };
  }
  if (code === "run.thread-busy") return { fix: await busyAdvice(session, thread) };
  const run = MISDIRECTED.includes(code) ? await session.activeRun(thread) : undefined;
  return run?.pauses.length ? { fix: `Answer one of its pauses.\n${waitingText(session, run)}` } : {};
}

export async function busyAdvice(session: Session, thread: string): Promise<string> {
  const { options } = session;
  const run = await session.activeRun(thread);
  const cancel = `Or cancel the run: ${commandLine(options, "cancel", thread, { owner: options.owner })}`;
  if (run?.status === "paused" && run.pauses.length > 0) {
    return `Answer what it waits for.\n${waitingText(session, run)}\n${cancel}`;
  }
  if (session.isOnTemporal) return `Wait for a worker to finish it.\n${cancel}`;
  const when = run?.status === "paused" ? "Since its deadline has passed" : "If its process has died";
  return `${when}, continue it: ${recoverLine(options)}\n${cancel}`;
}
