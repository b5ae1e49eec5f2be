import ts from "typescript";
import { type Code, entryOf } from "../../diagnostics/catalogue/index.js";
import { inOrder, type Problem } from "../../diagnostics/problem.js";
import type { Span } from "../../model/span.js";
import type { Compilation } from "../../project/compilation.js";
import { TYPES_FILE } from "../../project/layout.js";

/** Tools that read tsc's output expect a number here, so our own code leads the message. */
const NUMBER = 990001;

type FileDiagnostics = (file: ts.SourceFile, token?: ts.CancellationToken) => readonly ts.Diagnostic[];

/** Under `--watch` and `--incremental`, tsc asks for these two in place of `getSemanticDiagnostics`. */
interface BuilderView {
  /** Kept from one compilation to the next, while the file's version holds. */
  getBindAndCheckDiagnostics: FileDiagnostics;
  /** Asked for every time. */
  getProgramDiagnostics: FileDiagnostics;
}

/** Makes a program report our problems with its type errors, and without their echoes. */
export function addDiagnostics(program: ts.Program, compilation: Compilation): void {
  const { problems, prompts, isChecked } = compilation.analysis;
  const isWorthReporting = compilation.worthReporting(program);
  const reported = problems.length > 0 ? compilation.allProblems(() => program) : [];
  const ours = inOrder(reported.filter((problem) => problems.includes(problem)));

  const fileOf = (path: string): ts.SourceFile => {
    const prompt = prompts.get(path);
    const text = prompt?.kind === "text" ? prompt.text : "";
    return program.getSourceFile(path) ?? ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  };
  // tsc asks only about the program's files, so a problem in any other comes with the answer for the types.
  const typesFile = program.getSourceFile(`${compilation.location.directory}/${TYPES_FILE}`);
  const oursIn = (file: ts.SourceFile | undefined): ts.Diagnostic[] =>
    ours
      .filter(({ span }) => !file || (program.getSourceFile(span.file) ?? typesFile) === file)
      .map((problem) => diagnosticOf(problem, fileOf));

  const view = program as unknown as BuilderView;
  if (!isChecked) {
    // TypeScript would overflow its stack.
    program.getGlobalDiagnostics = program.getDeclarationDiagnostics = () => [];
    program.getSemanticDiagnostics = view.getBindAndCheckDiagnostics = () => [];
  }
  const semantic = program.getSemanticDiagnostics.bind(program);
  program.getSemanticDiagnostics = (file, token) => [
    ...semantic(file, token).filter(isWorthReporting),
    ...oursIn(file),
  ];
  const { getBindAndCheckDiagnostics: checked, getProgramDiagnostics: unchecked } = view;
  view.getBindAndCheckDiagnostics = (file, token) => checked(file, token).filter(isWorthReporting);
  view.getProgramDiagnostics = (file) => [...unchecked(file), ...oursIn(file)];
}

/** Makes a program fail with one error about its set-up. */
export function reportOnly(program: ts.Program, code: Code, message: string): ts.Program {
  const diagnostic = {
    ...{ file: undefined, start: undefined, length: undefined },
    category: ts.DiagnosticCategory.Error,
    code: NUMBER,
    messageText: `[${code}] ${message} ${entryOf(code)?.fix ?? ""}`,
  };
  program.getOptionsDiagnostics = () => [diagnostic];
  return program;
}

function diagnosticOf(
  { code, severity, span, message, fix, related }: Problem,
  fileOf: (path: string) => ts.SourceFile,
): ts.Diagnostic {
  const category = severity === "error" ? ts.DiagnosticCategory.Error : ts.DiagnosticCategory.Warning;
  const placed = ({ file, start, end }: Span, messageText: string): ts.Diagnostic => ({
    category,
    code: NUMBER,
    file: fileOf(file),
    start,
    length: end - start,
    messageText,
  });
  return {
    ...placed(span, `[${code}] ${message}${fix === undefined ? "" : `\n  fix: ${fix}`}`),
    relatedInformation: related.map((place) => placed(place.span, place.message)),
  };
}
