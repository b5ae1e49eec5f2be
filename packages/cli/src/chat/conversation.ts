import { inputFromText } from "@agboss/core";
import type { Pause } from "@agboss/runtime";
import { CommandError, EXIT_ERROR } from "../failure.js";
import { askAndResume } from "../pauses/ask.js";
import { pauseLine, waitingText } from "../pauses/print-pauses.js";
import { isAnnounced } from "../pauses/subject.js";
import { executeShown } from "../progress/shown.js";
import { startClassOf, type Target } from "../run/find-start.js";
import { busyAdvice } from "../session/advice.js";
import { drive, type Rested } from "../session/drive.js";
import { type CodedError, isCoded } from "../session/run-failure.js";
import type { Session } from "../session/session.js";
import { InterruptedError } from "../session/supervisor.js";
import { stderr } from "../terminal/output.js";
import { printable } from "../terminal/printable.js";
import { Prompter } from "../terminal/prompter.js";
import { printTurn } from "./print-turn.js";

/** Refusals that spoil one turn only: a line that does not fit, a spent budget, or a pause closed from outside. */
const PASSING = [
  "dto.invalid",
  "limit.budget",
  "pause.already-answered",
  "pause.expired",
  "pause.unknown",
  "run.not-paused",
];

/** The turns of one thread. Each line is a message, unless the thread's run waits for an answer. */
export class Conversation {
  private readonly prompter = new Prompter();
  private pauses: readonly Pause[] = [];
  /** The one open pause, if its channel has just printed it. */
  private announced: Pause | undefined;

  constructor(
    private readonly session: Session,
    private readonly target: Target,
    private readonly call: { readonly thread: string; readonly execution: object | undefined },
  ) {}

  async hold(): Promise<void> {
    const { supervisor } = this.session;
    await this.catchUp();
    for (;;) {
      try {
        const result = await (this.pauses.length > 0 ? this.answer() : this.say());
        if (!result) break;
        this.take(result);
        this.carryOn();
      } catch (error) {
        if (error instanceof InterruptedError) break;
        this.carryOn();
        if (supervisor.interruption || !isCoded(error) || !spoilsOneTurn(error)) throw error;
        this.session.report.setback(error);
        if (!process.stdin.isTTY) process.exitCode = EXIT_ERROR;
        await this.catchUp();
      }
    }
    await this.sayWhatWaits();
  }

  private async say(): Promise<Rested | undefined> {
    const { session, target, call } = this;
    const text = await session.supervisor.unlessInterrupted(() => this.prompter.ask());
    if (text === undefined) return undefined;
    return drive(session, call.thread, (app, signal) =>
      executeShown(app, startClassOf(app, target), inputFromText(target.start, text), {
        ...session.caller,
        ...call,
        signal,
      }),
    );
  }

  private async answer(): Promise<Rested | undefined> {
    const pause = this.pauses.find(({ role }) => role === undefined);
    if (!pause) {
      stderr.line("A role has to answer before this thread can go on, so the chat ends here.");
      return undefined;
    }
    if (pause !== this.announced) stderr.line(pauseLine(pause));
    return askAndResume(this.session, this.prompter, { thread: this.call.thread, pause });
  }

  private take(result: Rested): void {
    const { pause, pauses } = result;
    const isNew =
      pause && pauses.length === 1 && !this.pauses.some(({ pauseId }) => pauseId === pause.pauseId);
    const { project, isOnTemporal } = this.session;
    // A worker's channel prints to the worker's terminal.
    this.announced = isNew && !isOnTemporal && isAnnounced(project, pause) ? pauses[0] : undefined;
    this.pauses = pauses;
    if (result.status === "finished") printTurn(result);
  }

  /** At a terminal, Ctrl-C cancels only the turn. A script is stopped by it. */
  private carryOn(): void {
    if (process.stdin.isTTY) this.session.supervisor.carryOn();
  }

  private async catchUp(): Promise<void> {
    const { session } = this;
    const { thread } = this.call;
    const active = (await session.app.threads.get(thread, { ...session.caller, limit: 1 }))?.active;
    this.pauses = active?.pauses ?? [];
    if (!active || this.pauses.length > 0) return;
    throw new CommandError(`The thread "${thread}" already has a run.`, {
      code: "run.thread-busy",
      fix: await busyAdvice(session, thread),
    });
  }

  private async sayWhatWaits(): Promise<void> {
    const { session } = this;
    if (this.pauses.length === 0) return;
    // After SIGTERM the app has closed.
    const run = await session.activeRun(this.call.thread).catch(() => undefined);
    if (run?.pauses.length) stderr.line(printable(`The run stays paused.\n${waitingText(session, run)}`));
  }
}

function spoilsOneTurn({ code, executionId }: CodedError): boolean {
  return executionId !== undefined || PASSING.includes(code);
}
