// The process that runs the project's code. The studio replaces it after every good build.
import { once } from "node:events";
import { CommandError } from "../../failure.js";
import { BuiltProject } from "../../project/built-project.js";
import { asFailure } from "../refusal.js";
import { eventsOf } from "./events.js";
import { Operations } from "./operations.js";
import { DRAIN_MS, type FromHost, type ToHost } from "./protocol.js";
import { Workspace } from "./workspace.js";

const [opening] = (await once(process, "message")) as [Extract<ToHost, { type: "open" }>];
const { directory, modules, manifest } = opening.runnable;
const workspace = new Workspace(new BuiltProject(directory, { modules }, manifest), opening.options);
const operations = new Operations(workspace);
const readers = new Map<number, AbortController>();

/** Resolves once it is written, or the studio is gone. */
function send(message: FromHost): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function settle(id: number, work: () => Promise<unknown>): Promise<void> {
  try {
    await send({ type: "settled", id, value: await work() });
  } catch (error) {
    await send({ type: "settled", id, failure: asFailure(error, directory) });
  }
}

async function watch(id: number, run: string): Promise<void> {
  const reader = new AbortController();
  readers.set(id, reader);
  try {
    for await (const event of eventsOf(workspace, run, reader.signal)) {
      await send({ type: "event", id, event });
    }
  } finally {
    readers.delete(id);
  }
}

/** Closing gives up the leases of the runs that it cuts short, so that they can be continued at once. */
async function end(farewell: FromHost, drainMs: number): Promise<never> {
  // The studio may be gone, and the project's hooks may never return.
  setTimeout(() => process.exit(1), drainMs + 5000);
  await send(farewell);
  await workspace.close(drainMs);
  process.exit();
}

function breakDown(error: unknown): void {
  void end({ type: "broken", failure: asFailure(error, directory) }, 0);
}

function stop(): void {
  void end({ type: "stopping", inFlight: workspace.inFlight }, DRAIN_MS);
}

// A terminal's Ctrl-C reaches this process too. The studio says when to stop.
process
  .on("SIGINT", () => undefined)
  .on("SIGTERM", stop)
  .on("disconnect", stop);
process.on("uncaughtException", (cause) => {
  breakDown(
    new CommandError("The project's code threw an error outside any step.", {
      code: "cli.uncaught-error",
      cause,
    }),
  );
});
process.on("message", (message: ToHost) => {
  if (message.type === "stop") stop();
  else if (message.type === "leave") readers.get(message.id)?.abort();
  else if (message.type === "watch") void settle(message.id, () => watch(message.id, message.run));
  else if (message.type === "call") {
    const method = operations[message.method].bind(operations) as (...args: unknown[]) => Promise<unknown>;
    void settle(message.id, () => method(...message.args));
  }
});

try {
  await workspace.appOf();
  await Promise.allSettled(opening.inherited.map((run) => operations.continue(run)));
  await send({ type: "ready" });
} catch (error) {
  breakDown(error);
}
