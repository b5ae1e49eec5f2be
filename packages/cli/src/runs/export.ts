import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { counted } from "@agboss/compiler/light";
import { known } from "@agboss/core";
import type { record } from "@agboss/runtime/recordings";
import { CommandError, UsageError } from "../failure.js";
import { resolveEntry } from "../project/load-app.js";
import { inSession, type Session, type SessionOptions } from "../session/session.js";
import { divertStdout, stderr, stdout } from "../terminal/output.js";
import { shownPath } from "../terminal/paths.js";
import { printable, printableLine } from "../terminal/printable.js";
import { findRun } from "./find.js";

export interface ExportOptions extends SessionOptions {
  readonly out?: string;
  readonly force?: boolean;
}

const code = "cli.export-failed";

export function exportRun(id: string, options: ExportOptions): Promise<never> {
  const { out, force } = options;
  return inSession(
    options,
    async (session) => {
      // What the project's code prints must not get into the recording.
      if (out === undefined) divertStdout();
      const run = await session.openFor(() => findRun(session, id));
      const executionId = run?.executionId ?? id;
      const recorder = await recorderOf(session);
      const { text, steps, warnings } = await recorder.record(session.app, executionId, session.caller);
      for (const warning of warnings) {
        stderr.line(`${stderr.colours.yellow("warning")}: ${printable(warning)}`);
      }
      if (out === undefined) {
        const recording: unknown = JSON.parse(text);
        session.report.result(recording, () => stdout.json(recording));
        return;
      }
      await mkdir(dirname(out), { recursive: true });
      await writeFile(out, text);
      session.report.result({ file: shownPath(out), steps, warnings }, () => {
        stdout.line(`Wrote ${counted(steps, "step")} to ${printableLine(shownPath(out))}.`);
      });
    },
    async () => {
      if (out === "") throw new UsageError("`--out` needs the name of a file.");
      if (out !== undefined && !force) await checkReplaceable(out);
    },
  );
}

async function checkReplaceable(file: string): Promise<void> {
  const text = existsSync(file) ? await readFile(file, "utf8") : "";
  if (text === "" || /^\s*\{\s*"agboss":\s*"recording"/.test(text)) return;
  throw new CommandError(`${shownPath(file)} is there already, and is no recording.`, {
    code,
    fix: "Choose another file, or pass `--force` to write over it.",
  });
}

/** It reads the app's insides, so it has to come from the same agboss. */
async function recorderOf({ project, roots }: Session): Promise<{ readonly record: typeof record }> {
  const url = new URL(
    "recorder.js",
    pathToFileURL(resolveEntry(project, known(roots[0], "a root"), "agboss")),
  );
  if (existsSync(url)) return (await import(url.href)) as { readonly record: typeof record };
  throw new CommandError("The project's agboss is too old to make recordings.", { code, fix: "Upgrade it." });
}
