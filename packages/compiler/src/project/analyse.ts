import type { ComponentId } from "@agboss/core";
import type ts from "typescript";
import { checkProgram } from "../check/check.js";
import { Findings } from "../diagnostics/finding.js";
import { type Problem, problemOf } from "../diagnostics/problem.js";
import { typesOf } from "../emit/types.js";
import { lowerWorkflows } from "../lower/lower.js";
import { Components } from "../model/component.js";
import type { LoweredFlow } from "../model/flow.js";
import type { ProgramModel } from "../model/program.js";
import { checkChainLengths } from "../read/discover.js";
import { Evaluator } from "../read/evaluate/evaluator.js";
import { readProfiles } from "../read/profiles/profiles.js";
import { readProgram } from "../read/read-program.js";
import type { Source } from "../read/source.js";
import { type KeptSteps, Steps } from "../read/steps.js";
import { entryModulesOf, Symbols } from "../read/symbols.js";
import { MANIFEST_FILE, OUTPUT_FOLDER } from "./layout.js";
import { missingManifests } from "./missing-manifests.js";
import { Packages } from "./packages.js";
import type { PromptFile } from "./prompt-file.js";

/** What the compiler makes of one program. Every host gets its diagnostics and its output from this. */
export interface Analysis {
  readonly program: ts.Program;
  /** What the ids in the model name. Absent when nothing was read. */
  readonly symbols: Symbols | undefined;
  readonly model: ProgramModel;
  readonly flows: ReadonlyMap<ComponentId, LoweredFlow>;
  /** Ours alone, one for each class that meets the mistake. */
  readonly problems: readonly Problem[];
  /** The text of `.agboss/types.d.ts`. */
  readonly types: string;
  /** The prompt files and profiles that were asked for, found or not. */
  readonly prompts: ReadonlyMap<string, PromptFile>;
  /** The folders that were searched for environments and profiles, with the names in each. */
  readonly listings: ReadonlyMap<string, readonly string[] | undefined>;
  /** The manifests of the compiled packages in use. */
  readonly libraries: readonly string[];
  /** False when the source is too deep for TypeScript's checker, so that nothing was read. */
  readonly isChecked: boolean;
  /** What the analysis of a later program may reuse. */
  readonly steps: KeptSteps;
  /** The files of the agboss entries in use, which decide what the compiler takes for its own API. */
  readonly entries: string;
}

/** The analysis of an earlier program, and the files that may mean something else in this one. */
export interface Earlier {
  readonly analysis: Analysis;
  readonly isAffected: (file: ts.SourceFile) => boolean;
}

export interface Files {
  readonly directory: string;
  readonly readFile: (path: string) => string | undefined;
  readonly readPrompt: (path: string) => PromptFile;
  readonly listFolder: Source["listFolder"];
}

/** The project's sources, and those of any linked package that exports TypeScript and has no build of its own. */
export function sourceFilesOf(program: ts.Program): ts.SourceFile[] {
  return program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile && !file.fileName.includes("/node_modules/"));
}

/** Read, lower, check. User code is never run. With `earlier`, the result is the same and comes sooner. */
export function analyse(program: ts.Program, files: Files, earlier?: Earlier): Analysis {
  const findings = new Findings();
  const sources = sourceFilesOf(program);
  for (const file of sources) checkChainLengths(file, findings.reporterFor(undefined));
  const isChecked = findings.all.length === 0;

  const modules = isChecked ? entryModulesOf(program) : [];
  const entries = modules.map(({ valueDeclaration }) => valueDeclaration?.getSourceFile().fileName).join();
  const steps =
    earlier?.analysis.entries === entries
      ? new Steps(findings, earlier.analysis.steps, earlier.isAffected)
      : new Steps(findings);

  const prompts = new Map<string, PromptFile>();
  const readPrompt = steps.question("prompt", (path: string) => {
    const file = prompts.get(path) ?? files.readPrompt(path);
    prompts.set(path, file);
    return file;
  });
  const listings = new Map<string, readonly string[] | undefined>();
  const listFolder: Source["listFolder"] = (path) => {
    // What is found in a folder is read without being imported.
    steps.neverSkip();
    return listings.set(path, files.listFolder(path)).get(path);
  };
  const packages = new Packages(files.directory, files.readFile, steps);
  const components = new Components(steps.table("component"));
  let model: ProgramModel = {
    components,
    sites: new Map(),
    workflows: new Map(),
    withoutModel: new Set(),
    staticModels: new Map(),
    fallbacks: new Map(),
    providedValues: new Map(),
  };
  const symbols = isChecked ? new Symbols(program, modules, packages, steps) : undefined;
  const shared = { packages, findings, components, readPrompt, listFolder, steps };
  const source = symbols && {
    ...shared,
    checker: symbols.checker,
    symbols,
    evaluator: new Evaluator(symbols, steps),
  };
  if (source) model = readProgram(source, sources);
  const flows = lowerWorkflows(model, findings);
  if (source) model = { ...model, profileModels: readProfiles(source) };
  checkProgram(model, flows, findings);

  return {
    program,
    symbols,
    model,
    flows,
    problems: (missingManifests(program, sources, packages, findings.all) ?? findings.all).map(problemOf),
    types: typesOf(model, `${files.directory}/${OUTPUT_FOLDER}`),
    prompts,
    listings,
    libraries: packages.libraries.map(({ directory }) => `${directory}/${MANIFEST_FILE}`),
    isChecked,
    steps: steps.kept,
    entries,
  };
}
