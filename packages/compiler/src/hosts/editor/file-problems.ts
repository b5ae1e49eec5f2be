import { inOrder, type Problem } from "../../diagnostics/problem.js";
import { spanOf } from "../../model/component.js";
import type { Compilation } from "../../project/compilation.js";

/** Our problems, by the source file that shows them. As in a build, a syntax error silences them all. */
export function problemsByFile(compilation: Compilation): Map<string, Problem[]> {
  const byFile = new Map<string, Problem[]>();
  if (compilation.syntaxProblems().length > 0) return byFile;
  for (const problem of inOrder(compilation.analysis.problems.map((one) => inSource(one, compilation)))) {
    byFile.set(problem.span.file, [...(byFile.get(problem.span.file) ?? []), problem]);
  }
  return byFile;
}

/** Editors and linters show their text alone, so it has to carry the code and the fix. */
export function textOf({ code, message, fix }: Problem): string {
  return `[${code}] ${message}${fix === undefined ? "" : ` ${fix}`}`;
}

/** Nobody asks about a prompt file, so a mistake in one is shown at the component that reads it. */
function inSource(problem: Problem, compilation: Compilation): Problem {
  const { prompts, model, program } = compilation.analysis;
  const { span, owner, message, related } = problem;
  const component = owner === undefined ? undefined : model.components.get(owner);
  if (!component || !prompts.has(span.file)) return problem;

  const [place] = compilation.locate([problem]);
  const decorator = model.sites.get(component.part.id)?.decorator;
  const written =
    decorator && program.getSourceFile(decorator.file)?.text.slice(decorator.start, decorator.end);
  const url = [...(written ?? "").matchAll(/(["'`])(?:\.\.?\/)*([^"'`\n]+)\1/g)].find(([, , path = ""]) =>
    span.file.endsWith(`/${path}`),
  );
  const start = (decorator?.start ?? 0) + (url?.index ?? 0);
  return {
    ...problem,
    span: url
      ? { file: component.span.file, start, end: start + url[0].length }
      : spanOf(component, "promptUrls"),
    message: place ? `${place.file}:${place.line}:${place.column}: ${message}` : message,
    related: [
      { span, message: `In this ${/\.ya?ml$/i.test(span.file) ? "profile" : "prompt file"}.` },
      ...related,
    ],
    edit: undefined,
  };
}
