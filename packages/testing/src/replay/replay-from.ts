import { readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ComponentId } from "@agboss/core";
import {
  type AnyClass,
  type App,
  type Assembly,
  checkOptionKeys,
  insideOf,
  messageOf,
  type ViewOptions,
} from "@agboss/runtime";
import { badRecording, endOf, parseRecording, record } from "@agboss/runtime/recordings";
import { appOpener, type TestWithOptions } from "../app-opener.js";
import { ManualClock } from "../clock.js";
import { misuse, shown } from "../misuse.js";
import { Replayer } from "./replayer.js";

export interface ReplayOptions {
  /** Actions, and any other code that a replay would run, whose outcomes are taken from the recording instead. */
  readonly recorded?: readonly AnyClass[] | undefined;
  /** Fails at a model's step whose prompt is no longer the one that was exported. */
  readonly comparePrompts?: boolean | undefined;
  /** What handlers read as `ctx.executionContext`, which no recording holds. */
  readonly executionContext?: unknown;
}

/** How the recorded run, and so its replay, came to an end. */
export interface ReplayResult {
  readonly status: "finished" | "failed" | "cancelled" | "unfinished";
  readonly finish: string | undefined;
  readonly output: unknown;
  readonly path: readonly string[];
}

const REPLAY_OPTIONS = ["recorded", "comparePrompts", "executionContext"];

const RUN_BY_REPLAY = ["action", "router", "quorumRouter", "finish", "strategy", "arbiter", "judge", "tool"];

/**
 * Runs today's code against a recording, in an app of its own made from this `@Workflow` or `@Application`. It rejects
 * at the first step that differs. A test of `testWith` has it as a fixture, for its own app.
 */
export async function replayFrom(
  file: string | URL,
  root: AnyClass,
  options: ReplayOptions & Omit<TestWithOptions, "store" | "engine" | "recover" | "realMcp"> = {},
): Promise<ReplayResult> {
  if (typeof root !== "function") {
    throw misuse(
      "replayFrom takes a file and then a workflow or an application. As a fixture of testWith, it needs only the file.",
    );
  }
  checkOptionKeys("replayFrom", options, [
    ...REPLAY_OPTIONS,
    "overrides",
    "undoWait",
    "env",
    "profile",
    "processEnv",
  ]);
  const { recorded, comparePrompts, executionContext, ...ofApp } = options;
  const clock = new ManualClock();
  const app = await appOpener(root, ofApp, "replayFrom")(clock);
  try {
    return await replayOn(app, clock, file, { recorded, comparePrompts, executionContext });
  } finally {
    await app.end();
  }
}

export async function replayOn(
  app: App,
  clock: ManualClock,
  file: string | URL,
  options: ReplayOptions = {},
): Promise<ReplayResult> {
  const { assembly } = insideOf(app, "replayFrom");
  checkOptionKeys("replayFrom", options, REPLAY_OPTIONS);
  const { comparePrompts: comparesPrompts = false, executionContext } = options;
  if (typeof comparesPrompts !== "boolean") {
    throw misuse("`comparePrompts` of replayFrom must be true or false.");
  }
  const recorded = componentsIn(assembly, options.recorded ?? []);
  if (typeof file !== "string" && !(file instanceof URL && file.protocol === "file:")) {
    throw misuse(`replayFrom takes the path of a recording, or its file: URL, but got ${shown(file)}.`);
  }
  const path = typeof file === "string" ? resolve(file) : fileURLToPath(file);
  const name = relative(process.cwd(), path);
  const bytes = await readFile(path).catch((cause: unknown) => {
    const isAbsent = (cause as NodeJS.ErrnoException).code === "ENOENT";
    throw badRecording(path, isAbsent ? "does not exist" : `cannot be read: ${messageOf(cause)}`);
  });

  const settings = { name, clock, recorded, comparesPrompts, executionContext };
  const replayer = new Replayer(assembly, parseRecording(bytes, name), settings);
  const now = clock.now();
  const state = await replayer.replay().finally(() => clock.set(now));
  const end = endOf(state);
  const { finish, output } = end.status === "finished" ? end : { finish: undefined, output: undefined };
  return { status: end.status, finish, output, path: state.interpreter.path() };
}

function componentsIn({ links }: Assembly, classes: unknown): Set<ComponentId> {
  if (!Array.isArray(classes)) throw misuse("`recorded` of replayFrom must be a list of classes.");
  return new Set(
    classes.map((type: unknown) => {
      const part = links.of(type)?.part;
      if (part && RUN_BY_REPLAY.includes(part.kind)) return part.id;
      throw misuse(
        `\`recorded\` of replayFrom takes this app's actions, and other classes whose code a replay runs. ${shown(type)} is none of those.`,
      );
    }),
  );
}

/** The text that `agboss runs export` would write for one of the app's runs. */
export async function recordingOf(app: App, executionId: string, options: ViewOptions = {}): Promise<string> {
  const { text, warnings } = await record(app, executionId, options);
  for (const warning of warnings) process.emitWarning(warning, "AgbossWarning");
  return text;
}
