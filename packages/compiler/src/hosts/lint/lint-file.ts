import { resolve } from "node:path";
import { locateProject } from "../../project/locate.js";
import { textOf } from "../editor/file-problems.js";
import { type QuickFix, quickFixOf } from "../editor/quick-fix.js";
import { projectAt, projectOf, realPathOf } from "./projects.js";

export interface LintRequest {
  readonly file: string;
  /** Without a byte order mark. It need not be what is on disk. */
  readonly text: string;
  /** What `file` and `project` are relative to. */
  readonly cwd: string;
  readonly project?: string | undefined;
}

export interface LintProblem {
  readonly severity: "error" | "warning";
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Only one that changes this file, as a linter can change no other. */
  readonly fix?: QuickFix | undefined;
}

/** The compiler's own problems in one file. A file that a build would not read has none. */
export function lintFile({ file: given, text, cwd, project: named }: LintRequest): LintProblem[] {
  const file = realPathOf(resolve(cwd, given));
  const location = named === undefined ? undefined : locateProject(resolve(cwd, named));
  if (location && !location.exists) {
    const message = `[config.missing-tsconfig] There is no ${location.configFile}. Correct the rule's \`project\` option.`;
    return [{ severity: "error", start: 0, end: 0, text: message }];
  }
  const project = location ? projectAt(location) : projectOf(file);
  if (!project) return [];
  const { analysis, problems } = project.with(file, text);
  return (problems.get(file) ?? []).map((problem) => {
    const { severity, span, edit } = problem;
    const fix = edit?.span.file === file ? quickFixOf(edit, analysis) : undefined;
    return { severity, start: span.start, end: span.end, text: textOf(problem), fix };
  });
}
