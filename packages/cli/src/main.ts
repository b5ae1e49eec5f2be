#!/usr/bin/env node
// Each command loads its heavy code by dynamic import, so that only a build pays for loading TypeScript.
import module, { createRequire } from "node:module";
import { Command } from "commander";
import { registerBuild } from "./commands/build.js";
import { registerCancel } from "./commands/cancel.js";
import { registerChat } from "./commands/chat.js";
import { registerCheck } from "./commands/check.js";
import { registerCreate } from "./commands/create.js";
import { registerDescribe } from "./commands/describe.js";
import { registerExplain } from "./commands/explain.js";
import { registerGenerate } from "./commands/generate.js";
import { registerRag } from "./commands/rag.js";
import { registerResume } from "./commands/resume.js";
import { registerRun } from "./commands/run.js";
import { registerRuns } from "./commands/runs.js";
import { registerServe } from "./commands/serve.js";
import { registerWorker } from "./commands/worker.js";
import { registerStudio } from "./commands/studio.js";
import { reportFailure } from "./failure.js";
import { stderr, stdout } from "./terminal/output.js";
import { printable } from "./terminal/printable.js";

const { version, description } = createRequire(import.meta.url)("agboss/package.json") as {
  version: string;
  description: string;
};

const program = new Command("agboss")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .configureOutput({
    writeOut: stdout.write,
    writeErr: stderr.write,
    outputError: (text, write) => {
      write(printable(text));
    },
  })
  .hook("preAction", (_program, command) => {
    // As `tsc` does, which saves a good part of loading TypeScript. These commands run none of the project's code.
    if (command.parent === program && ["build", "check"].includes(command.name())) {
      (module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
    }
  })
  .exitOverride();

registerBuild(program);
registerCheck(program);
registerRun(program);
registerChat(program);
registerServe(program);
registerResume(program);
registerCancel(program);
registerRuns(program);
registerWorker(program);
registerRag(program);
registerDescribe(program);
registerStudio(program);
registerExplain(program);
registerCreate(program);
registerGenerate(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
