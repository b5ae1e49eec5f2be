import type ts from "typescript";
import type { Span } from "../../model/span.js";
import { DIAGNOSTIC_CODE } from "./diagnostics.js";
import type { Checked } from "./edited-project.js";
import { quickFixOf } from "./quick-fix.js";
import type { Server } from "./server.js";

export function codeFixesAt(checked: Checked, { file, start, end }: Span): ts.CodeFixAction[] {
  const edits = checked
    .problemsIn(file)
    .flatMap(({ span, edit }) => (edit && span.start <= end && start <= span.end ? [edit] : []));
  return [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()]
    .flatMap((edit) => quickFixOf(edit, checked.analysis) ?? [])
    .map(({ title, file: fileName, changes }) => ({
      fixName: "agboss",
      description: title,
      changes: [
        {
          fileName,
          textChanges: changes.map((one) => ({
            span: { start: one.start, length: one.end - one.start },
            newText: one.text,
          })),
        },
      ],
    }));
}

interface FixRegistry {
  registerCodeFix?(fix: { errorCodes: number[]; getCodeActions(): undefined }): void;
}

/** VS Code asks for fixes only to the codes in the server's own list, which no public hook can add to. */
export function announceCodeFixes({ typescript }: Server): void {
  if (typescript.getSupportedCodeFixes().includes(String(DIAGNOSTIC_CODE))) return;
  const { codefix } = typescript as { codefix?: FixRegistry };
  codefix?.registerCodeFix?.({ errorCodes: [DIAGNOSTIC_CODE], getCodeActions: () => undefined });
}
