import type { StartOptions } from "../options.js";
import { executeShown } from "../progress/shown.js";
import { drive, reportRun } from "../session/drive.js";
import { readInput, readObject } from "../session/read-input.js";
import { inSession, type SessionOptions } from "../session/session.js";
import { emptyInputFor, findStart, startClassOf } from "./find-start.js";

export interface RunOptions extends SessionOptions, StartOptions {
  readonly input?: string;
}

export function run(name: string, options: RunOptions): Promise<never> {
  const { thread } = options;
  return inSession(
    options,
    async (session, { given, execution }) => {
      const target = findStart(session.project, name, options.app);
      const input = options.input === undefined ? emptyInputFor(session.project, target) : given;
      await session.open(target.root, "create");
      const result = await drive(session, thread, (app, signal) =>
        executeShown(app, startClassOf(app, target), input, { ...session.caller, thread, execution, signal }),
      );
      await reportRun(session, result);
    },
    async () => ({
      given: options.input === undefined ? undefined : await readInput("--input", options.input),
      execution: await readExecution(options),
    }),
  );
}

export async function readExecution({ execution }: StartOptions): Promise<object | undefined> {
  return execution === undefined ? undefined : readObject("--execution", execution);
}
