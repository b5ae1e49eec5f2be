import type { Compiled, Project } from "@agboss/compiler";
import type { Diagnostic } from "@agboss/compiler/light";
import type { FileChange } from "./write-changes.js";

export interface Verdict {
  /** The errors that the project would have, and does not have now. */
  readonly added: readonly Diagnostic[];
  /** The generated types after the changes. */
  readonly types: string;
}

function errorsOf({ compilation, typed }: Compiled): Diagnostic[] {
  return compilation.locate(compilation.allProblems(typed)).filter(({ severity }) => severity === "error");
}

/** Compiles the project as it would be after the changes. */
export function verify(project: Project, before: Compiled, changes: readonly FileChange[]): Verdict {
  const overlay = new Map(changes.map(({ path, content }) => [path, String(content).replace(/^\uFEFF/, "")]));
  const extraFiles = [...overlay.keys()].filter((path) => /(?<!\.test)\.[cm]?tsx?$/.test(path));
  const after = project.compile({ overlay, extraFiles });
  const errors = errorsOf(after);

  // An edit moves the errors below it, so their lines say nothing. Each old error excuses one new one.
  const keyOf = ({ file, code, message }: Diagnostic): string => JSON.stringify([file, code, message]);
  const old = errors.length > 0 ? errorsOf(before).map(keyOf) : [];
  const added = errors.filter((error) => {
    const index = old.indexOf(keyOf(error));
    if (index !== -1) old.splice(index, 1);
    return index === -1;
  });
  return { added, types: after.compilation.analysis.types };
}
