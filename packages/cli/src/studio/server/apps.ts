import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import type { AppState, Failure } from "@agboss/studio";
import { stderr } from "../../terminal/output.js";
import { printable } from "../../terminal/printable.js";
import type { HostOptions, Runnable } from "../host/protocol.js";
import { type Installation, installationOf } from "../installation.js";
import { Refusal } from "../refusal.js";
import { HostProcess } from "./host-process.js";

/** How often one build's app is started again after a crash, before it is left down. */
const MOST_RESTARTS = 3;

const NOT_BUILT: Failure = {
  code: "cli.build-failed",
  message: "The project has not been built yet, so there is no app to ask.",
};

/** Keeps an app of the latest good build running. Two never overlap, since the project's code may hold a port or a lock. */
export class Apps {
  private state: AppState = { status: "down", generation: 0 };
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private runnable: Runnable | undefined;
  private host: HostProcess | undefined;
  private turns = Promise.resolve();
  private latestTurn = 0;
  private restarts = 0;
  /** The runs that a replaced app was driving, until another is ready to continue them. */
  private inherited: readonly string[] = [];

  constructor(
    private readonly options: HostOptions,
    private readonly onChange: (state: AppState) => void,
  ) {}

  /** Starts the app of that build, or of the last one again. */
  replace(runnable = this.runnable): void {
    this.runnable = runnable;
    this.restarts = 0;
    if (runnable) this.restart(undefined);
  }

  /** Waits for one that is starting. */
  async current(): Promise<HostProcess> {
    while (this.state.status === "starting") await once(this.changes, "change");
    if (this.state.status === "ready" && this.host) return this.host;
    throw new Refusal(this.state.failure ?? NOT_BUILT);
  }

  async close(): Promise<void> {
    this.runnable = undefined;
    this.restart(undefined);
    await this.turns;
  }

  private restart(crash: Failure | undefined): void {
    const turn = ++this.latestTurn;
    this.set({ status: "starting", failure: crash });
    this.turns = this.turns.then(async () => {
      const ending = await this.host?.stop();
      this.host = undefined;
      this.inherited = [...this.inherited, ...(ending?.inFlight ?? [])];
      if (turn === this.latestTurn && this.runnable) void this.run(this.runnable, turn);
    });
  }

  private async run(runnable: Runnable, turn: number): Promise<void> {
    const ours = installationOf(import.meta.url);
    const { version, dist } = installationFor(runnable) ?? ours;
    if (version !== ours.version) {
      const message = `The project has agboss ${version}, and this command is ${ours.version}.`;
      const fix = "Start the project's own: `npx agboss studio`.";
      return this.fail({ code: "cli.load-failed", message, fix }, false);
    }
    const { options, inherited } = this;
    const host = new HostProcess(join(dist, "studio-host.js"), {
      type: "open",
      runnable,
      options,
      inherited,
    });
    this.host = host;
    const wasReady = await host.isReady;
    if (wasReady && turn === this.latestTurn) {
      this.inherited = [];
      this.set({ status: "ready", generation: this.state.generation + 1 });
    }
    const { failure } = await host.ended;
    if (failure && turn === this.latestTurn) this.fail(failure, wasReady && this.restarts++ < MOST_RESTARTS);
  }

  private fail(failure: Failure, restarts: boolean): void {
    stderr.line(
      printable([failure.message, ...(failure.causes ?? []), failure.location].filter(Boolean).join("\n  ")),
    );
    if (restarts) this.restart(failure);
    else this.set({ status: "down", failure });
  }

  private set(change: Partial<AppState>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
    this.changes.emit("change");
  }
}

/** The host reaches into the app, so it comes from the copy of agboss that the project's code imports. */
function installationFor({ directory, modules }: Runnable): Installation | undefined {
  try {
    return installationOf(join(directory, modules[0]?.file ?? "package.json"));
  } catch {
    // Loading the app will say what is missing.
    return undefined;
  }
}
