import { existsSync } from "node:fs";
import { type Compiled, Project, TYPES_FILE } from "@agboss/compiler";
import { type Diagnostic, kebabCase, listed, locateProject } from "@agboss/compiler/light";
import ts from "typescript";
import { printDiagnostics } from "../diagnostics/print.js";
import { CommandError, UsageError } from "../failure.js";
import { stderr, stdout } from "../terminal/output.js";
import { shownPath } from "../terminal/paths.js";
import { printable } from "../terminal/printable.js";
import { type GenerateOptions, type Generator, PLACEMENT_OPTIONS, SETTINGS } from "./generator.js";
import { GENERATORS } from "./kinds/index.js";
import { readName } from "./name.js";
import { Plan } from "./plan.js";
import { Survey } from "./survey.js";
import { verify } from "./verify.js";
import { checkInside, checkPlaces, printChange, writeChanges } from "./write-changes.js";

/** Plan in memory, compile the plan, and write it only if it adds no error. */
export async function generate(kind: string, givenName: string, options: GenerateOptions): Promise<void> {
  const generator = generatorFor(kind, options);
  const name = readName(givenName, kind, generator.otherSuffixes);
  const project = new Project(locateProject(options.project));
  const { directory } = project.location;
  const survey = new Survey(compileReadable(project));

  const plan = new Plan(survey, !!options.force);
  await generator.run({ name, options, survey, plan });
  const changes = plan.finish();
  const typesFile = `${directory}/${TYPES_FILE}`;
  checkPlaces([...changes, { path: typesFile }]);
  checkInside(directory, changes);

  const { added, types } = verify(project, survey.compiled, changes);
  if (added.length > 0) {
    printErrors(directory, added);
    const others = generator.takes.map((option) => `--${option}`);
    throw new CommandError(`With ${name.full} the project would not build, so nothing was changed.`, {
      fix:
        others.length > 0
          ? `Choose another place with ${listed(others, "or")}, or add it by hand.`
          : "Add it by hand.",
    });
  }

  const verbs = changes.map(
    ({ path }) => [!existsSync(path) ? "create" : plan.creates(path) ? "overwrite" : "update", path] as const,
  );
  if (!options.dryRun) writeChanges([...changes, { path: typesFile, content: types }]);
  for (const [verb, path] of verbs) printChange(verb, path);
  for (const note of plan.notes) stdout.line(printable(note));
  if (options.dryRun) stdout.line("This was a dry run: nothing was written.");
}

function generatorFor(kind: string, options: GenerateOptions): Generator {
  const generator = GENERATORS.find((one) => one.kind === kind);
  if (!generator) {
    const kinds = GENERATORS.map((one) => one.kind);
    throw new UsageError(`There is no generator for ${JSON.stringify(kind)}.`, {
      fix: `Use ${listed(kinds, "or")}.`,
    });
  }
  const given = [...new Set([...PLACEMENT_OPTIONS, ...SETTINGS])].filter(
    (option) => options[option] !== undefined && !generator.settings?.some((one) => one === option),
  );
  const idle = given.find((option) => !generator.takes.some((one) => one === option));
  if (idle) {
    throw new UsageError(`--${kebabCase(idle)} has no meaning for a new ${kind}.`, { fix: "Leave it out." });
  }
  if (given.length > 1) {
    throw new UsageError(`${listed(given.map((option) => `--${option}`))} each choose a place.`, {
      fix: "Give one of them.",
    });
  }
  return generator;
}

/** Other errors may stay, but a syntax error would hide those that the plan adds. */
function compileReadable(project: Project): Compiled {
  const { exists, configFile, directory } = project.location;
  if (!exists) {
    throw new CommandError(`There is no ${shownPath(configFile)}.`, {
      code: "config.missing-tsconfig",
      fix: "Run the command in a project, or name one with --project. `agboss create <name>` writes a new one.",
    });
  }
  const compiled = project.compile();
  const { compilation, config } = compiled;
  if (config.errors.length === 0) checkInstalled(directory, config);
  const { isChecked, problems } = compilation.analysis;
  const blocking = [
    ...compilation.fromTypeScript(config.errors),
    ...compilation.syntaxProblems(),
    ...(isChecked ? [] : problems),
  ];
  if (blocking.length === 0) return compiled;
  printErrors(directory, compilation.locate(blocking));
  throw new CommandError("The project cannot be read, so nothing was changed.", {
    fix: "Correct these errors first.",
  });
}

/** Without the package no decorator is recognised, and the project would seem to be empty. */
function checkInstalled(directory: string, { fileNames, options }: Compiled["config"]): void {
  const findsAgboss = (file: string): boolean =>
    !!ts.resolveModuleName("agboss", file, options, ts.sys, undefined, undefined, ts.ModuleKind.ESNext)
      .resolvedModule;
  if ([`${directory}/index.ts`, ...fileNames].some(findsAgboss)) return;
  throw new CommandError(`agboss is not installed in ${directory}.`, {
    fix: "Run `npm install` there. Its package.json has to list agboss as a dependency.",
  });
}

function printErrors(directory: string, diagnostics: readonly Diagnostic[]): void {
  printDiagnostics({ ok: false, directory, diagnostics, notes: [] }, { to: stderr });
}
