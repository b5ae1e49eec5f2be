import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { kebabCase } from "@agboss/compiler/light";
import { CommandError, UsageError } from "../failure.js";
import { checkInside, checkPlaces, printChange, writeChanges } from "../generate/write-changes.js";
import { stdout } from "../terminal/output.js";
import { cdCommand } from "./cd-command.js";
import { agbossDependency } from "./dependency.js";
import { setUpFiles } from "./templates/set-up.js";
import { sourceFiles } from "./templates/sources.js";

export interface CreateOptions {
  readonly agboss?: string;
  readonly dryRun?: boolean;
  readonly force?: boolean;
}

/** Fit for a package, a folder and the start of a class's name. */
const PROJECT_NAME = /^(?=.{1,100}$)[a-z][a-z0-9]*([-_.][a-z0-9]+)*$/;

export function create(given: string, { agboss, dryRun, force }: CreateOptions): void {
  const folder = resolve(given);
  const name = given && basename(folder);
  checkName(name);
  checkFolder(folder, given, !!force);

  const { spec, archive } = agbossDependency(agboss);
  const texts = Object.entries({ ...setUpFiles(name, spec), ...sourceFiles(name) });
  const files = [
    ...texts.map(([file, text]) => ({ file, read: () => text })),
    ...(archive ? [archive] : []),
  ].map(({ file, read }) => ({ path: join(folder, file), read, exists: existsSync(join(folder, file)) }));
  checkPlaces(files);
  checkInside(folder, files);

  if (!dryRun) writeChanges(files.map(({ path, read }) => ({ path, content: read() })));
  for (const { path, exists } of files) printChange(exists ? "overwrite" : "create", path);
  const next = [
    ...(folder === process.cwd() ? [] : [cdCommand(given)]),
    "npm install",
    "npm start",
    "npm test",
  ];
  stdout.line(dryRun ? "This was a dry run: nothing was written." : ["\nNext:", ...next].join("\n  "));
}

function checkName(name: string): void {
  if (name === "agboss" || name === "node_modules") {
    throw new UsageError(`A project cannot be called ${name}.`, { fix: "Choose another name." });
  }
  if (PROJECT_NAME.test(name)) return;
  const better = kebabCase(name);
  throw new UsageError(`${JSON.stringify(name)} cannot be a project's name.`, {
    fix: `Use lower-case words joined by hyphens, such as ${PROJECT_NAME.test(better) ? better : "help-desk"}. The last part of the path is the name.`,
  });
}

function checkFolder(folder: string, name: string, force: boolean): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) {
    throw new CommandError(`${name} is a file.`, { fix: "Choose another name." });
  }
  if (force || readdirSync(folder).length === 0) return;
  throw new CommandError(`The folder ${name} is not empty.`, {
    fix: "Choose another name, or add --force to write into it.",
  });
}
