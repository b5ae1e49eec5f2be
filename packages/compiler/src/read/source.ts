import type ts from "typescript";
import type { Findings } from "../diagnostics/finding.js";
import type { Components } from "../model/component.js";
import type { Packages } from "../project/packages.js";
import type { PromptFile } from "../project/prompt-file.js";
import type { Evaluator } from "./evaluate/evaluator.js";
import type { Steps } from "./steps.js";
import type { Symbols } from "./symbols.js";

/** What every reader works with. */
export interface Source {
  readonly checker: ts.TypeChecker;
  readonly symbols: Symbols;
  readonly evaluator: Evaluator;
  readonly packages: Packages;
  readonly findings: Findings;
  readonly steps: Steps;
  /** Readers add what they read. */
  readonly components: Components;
  readonly readPrompt: (path: string) => PromptFile;
  /** The names in a folder, or nothing if there is no such folder. */
  readonly listFolder: (path: string) => readonly string[] | undefined;
}
