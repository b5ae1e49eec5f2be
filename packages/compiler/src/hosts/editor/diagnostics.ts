import type ts from "typescript";
import type { Related } from "../../diagnostics/finding.js";
import { besideTypeScript } from "../../diagnostics/precedence.js";
import type { Checked } from "./edited-project.js";
import { textOf } from "./file-problems.js";
import type { Server } from "./server.js";

/** The protocol wants a number. Ours are names, which stand in the message. */
export const DIAGNOSTIC_CODE = 240000;

/** Ours, and those of TypeScript's that do not echo them, as in a build. */
export function diagnosticsOf(
  { typescript, service }: Server,
  checked: Checked,
  fileName: string,
  own: readonly ts.Diagnostic[],
): ts.Diagnostic[] {
  const { program, prompts } = checked.analysis;
  const { Error, Warning, Message } = typescript.DiagnosticCategory;
  const compiled = program.getSourceFile(fileName);
  const theirs = own.filter(({ code, category, start, length }) =>
    checked.isWorthReporting({ code, category, start, length, file: compiled, messageText: "" }),
  );

  const edited = service.getProgram();
  const fileAt = (file: string): ts.SourceFile | undefined => {
    const prompt = prompts.get(file);
    if (prompt?.kind !== "text") return edited?.getSourceFile(file);
    // The server needs only the lines of a prompt, and would parse its words as code.
    return typescript.createSourceFile(file, prompt.text.replace(/./g, " "), typescript.ScriptTarget.Latest);
  };
  const placed = ({ span, message }: Related): ts.DiagnosticRelatedInformation => ({
    file: fileAt(span.file),
    start: span.start,
    length: span.end - span.start,
    messageText: message,
    category: Message,
    code: DIAGNOSTIC_CODE,
  });
  const ours = besideTypeScript(checked.problemsIn(fileName), theirs.length > 0).map((problem) => ({
    ...placed({ span: problem.span, message: textOf(problem) }),
    category: problem.severity === "error" ? Error : Warning,
    source: "agboss",
    relatedInformation: problem.related.map(placed),
  }));
  return [...ours, ...theirs];
}
