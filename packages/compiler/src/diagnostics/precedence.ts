import ts from "typescript";
import type { ProgramModel } from "../model/program.js";
import { contains, type Span } from "../model/span.js";
import { scan } from "../read/discover.js";
import { spanOfNode } from "../read/symbols.js";
import type { Problem } from "./problem.js";

/** "Used before its declaration", which is harmless in options that are evaluated only when the app starts. */
const USED_TOO_EARLY = ["TS2448", "TS2449", "TS2454"];
/** "This syntax needs a helper from tslib", which a decorator that is erased does not. */
const NEEDS_HELPER = ["TS2343", "TS2354", "TS2807"];
const UNRESOLVED = "source.unresolved-name";

/**
 * The authoring types make plain `tsc` reject many of the mistakes that our rules report, in words that are
 * hard to read. Returns whether one of TypeScript's errors only repeats, or follows from, one of ours.
 */
export function echoTest(
  ours: readonly Problem[],
  model: ProgramModel,
  program: ts.Program,
): (problem: Problem) => boolean {
  const sites = [...model.sites];
  const decorators = sites.flatMap(([, { decorator, members }]) => [
    ...(decorator ? [decorator] : []),
    ...members.flatMap((member) => member.decorators.map(({ span }) => span)),
  ]);
  const covered: Span[] = [];
  for (const { code, span, severity, owner } of ours) {
    if (severity !== "error" || code === UNRESOLVED) continue;
    const around = sites.filter(([, { whole }]) => contains(whole, span));
    covered.push(span, ...(around.length === 0 ? constantAround(span, program) : []));
    // A class that is no node has no generated types.
    if (code === "graph.not-a-node") covered.push(...classNamedAt(span, program));
    for (const [id, site] of sites.filter((entry) => around.includes(entry) || entry[0] === owner)) {
      const member = site.members.find(({ whole }) => contains(whole, span));
      covered.push(
        ...(member?.decorators.map((one) => one.span) ?? (site.decorator ? [site.decorator] : [])),
      );
      const lacksTypes = code === "types.unexported-class" || code === "component.extends-node";
      if (lacksTypes || model.components.get(id)?.broken) covered.push(site.whole);
    }
  }
  // A name that does not resolve is TypeScript's to report, but the class's missing types are not.
  for (const { code, owner } of ours) {
    const site =
      code === UNRESOLVED && owner && model.components.get(owner)?.broken
        ? model.sites.get(owner)
        : undefined;
    if (site?.decorator) covered.push({ ...site.whole, start: site.decorator.end });
  }
  const isOnOurDecorator = (span: Span): boolean => decorators.some((decorator) => contains(decorator, span));
  // TypeScript asks for tslib once a file, so its error also stands for the decorators of other libraries.
  const erasesAllIn = (name: string): boolean => {
    const file = program.getSourceFile(name);
    return (file ? scan(file).classes : [])
      .flatMap((one) => [one, ...one.members])
      .flatMap((node) => (ts.canHaveDecorators(node) ? (ts.getDecorators(node) ?? []) : []))
      .every((node) => isOnOurDecorator(spanOfNode(node)));
  };
  return ({ code, span }) =>
    covered.some((one) => one.file === span.file && one.start <= span.end && span.start <= one.end) ||
    (USED_TOO_EARLY.includes(code) && isOnOurDecorator(span)) ||
    (NEEDS_HELPER.includes(code) && isOnOurDecorator(span) && erasesAllIn(span.file));
}

/** Our problems, without those that TypeScript's errors, or the import of an unbuilt feature, state better. */
export function besideTypeScript(ours: readonly Problem[], hasTypeErrors: boolean): readonly Problem[] {
  const isExplained = hasTypeErrors || ours.some(({ code }) => code === "option.not-built");
  return isExplained ? ours.filter(({ code }) => code !== UNRESOLVED) : ours;
}

function constantAround(span: Span, program: ts.Program): Span[] {
  const statements = program.getSourceFile(span.file)?.statements ?? [];
  return statements
    .filter((one) => ts.isVariableStatement(one) && one.pos <= span.start && span.end <= one.end)
    .map(spanOfNode);
}

function classNamedAt(span: Span, program: ts.Program): Span[] {
  const find = (node: ts.Node): ts.Node | undefined =>
    node.pos <= span.start && span.end <= node.end ? (node.forEachChild(find) ?? node) : undefined;
  const name = program.getSourceFile(span.file)?.forEachChild(find);
  const declaration = name && program.getTypeChecker().getTypeAtLocation(name).getSymbol()?.valueDeclaration;
  return declaration && ts.isClassLike(declaration) ? [spanOfNode(declaration)] : [];
}
