import { type ChildProcess, fork } from "node:child_process";
import { Readable } from "node:stream";
import type { Failure, RunEvent } from "@agboss/studio";
import { DRAIN_MS, type FromHost, type Method, type ToHost } from "../host/protocol.js";
import { Refusal } from "../refusal.js";

/** A process that is caught in a loop hears no request to stop. */
const PATIENCE_MS = DRAIN_MS + 6000;

const GONE: Failure = {
  code: "app.stopping",
  message: "The app stopped before it could answer.",
  fix: "Try again.",
};

interface Pending {
  readonly settle: (value: unknown, failure: Failure | undefined) => void;
  readonly onEvent?: (event: RunEvent) => void;
}

export interface Ending {
  /** Absent if it was asked to stop. */
  readonly failure: Failure | undefined;
  /** The runs that it was driving when it was asked. */
  readonly inFlight: readonly string[];
}

/** One process that runs the project's code, seen from the studio. */
export class HostProcess {
  /** False if it ended first. */
  readonly isReady: Promise<boolean>;
  readonly ended: Promise<Ending>;
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, Pending>();
  private calls = 0;
  private isStopped = false;

  constructor(file: string, opening: Extract<ToHost, { type: "open" }>) {
    const child = (this.child = fork(file, { stdio: ["ignore", "inherit", "inherit", "ipc"] }));
    let failure: Failure | undefined;
    let inFlight: readonly string[] = [];
    this.ended = new Promise((resolve) => {
      const end = (how: string): void => {
        for (const { settle } of this.pending.values()) settle(undefined, GONE);
        this.pending.clear();
        failure ??= {
          code: "cli.uncaught-error",
          message: `The process that runs the project's code ${how}.`,
        };
        resolve({ failure: this.isStopped ? undefined : failure, inFlight });
      };
      child.on("error", ({ message }) => end(`failed: ${message}`));
      child.on("close", (code, signal) =>
        end(signal ? `was ended by ${signal}` : `exited with code ${code ?? 0}`),
      );
    });
    this.isReady = new Promise((resolve) => {
      void this.ended.then(() => resolve(false));
      // The project's own code can send messages too.
      child.on("message", (message: FromHost | null) => {
        if (message?.type === "ready") resolve(true);
        else if (message?.type === "broken") failure ??= message.failure;
        else if (message?.type === "stopping") inFlight = message.inFlight;
        else if (message?.type === "event") this.pending.get(message.id)?.onEvent?.(message.event);
        else if (message?.type === "settled") {
          this.pending.get(message.id)?.settle(message.value, message.failure);
          this.pending.delete(message.id);
        }
      });
    });
    this.send(opening);
  }

  call(method: Method, args: readonly unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.calls;
      this.pending.set(id, {
        settle: (value, failure) => (failure ? reject(new Refusal(failure)) : resolve(value)),
      });
      this.send({ type: "call", id, method, args });
    });
  }

  /** It also ends when the process does, or cannot read the run. */
  events(run: string, signal: AbortSignal): AsyncIterable<RunEvent> {
    const id = ++this.calls;
    const events = new Readable({ objectMode: true, read: () => undefined });
    this.pending.set(id, { settle: () => events.push(null), onEvent: (event) => events.push(event) });
    this.send({ type: "watch", id, run });
    signal.addEventListener("abort", () => this.send({ type: "leave", id }));
    return events;
  }

  async stop(): Promise<Ending> {
    this.isStopped = true;
    this.send({ type: "stop" });
    const timer = setTimeout(() => this.child.kill("SIGKILL"), PATIENCE_MS);
    return this.ended.finally(() => clearTimeout(timer));
  }

  private send(message: ToHost): void {
    this.child.send(message, (error) => {
      if (error && "id" in message) this.pending.get(message.id)?.settle(undefined, GONE);
    });
  }
}
