import type { Injected } from "@agboss/core";
import ts from "typescript";
import type { Edit } from "../diagnostics/finding.js";
import { contextLevelOf } from "../model/built-ins.js";
import type { Span } from "../model/span.js";
import type { Value, ValueOf } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";

type Dependency = ValueOf<"class" | "token">;

interface Parameter {
  readonly name: string;
  readonly type: ts.Type;
  readonly isOptional: boolean;
  readonly isRest: boolean;
  /** The class that its type names, if it names one. */
  readonly classSymbol: ts.Symbol | undefined;
  readonly span: Span | undefined;
}

export function isAbstract(declaration: ts.ClassLikeDeclaration | undefined): boolean {
  return !!declaration && !!(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Abstract);
}

function injectedOf(value: Dependency, { symbols }: Source): Injected {
  if (value.kind === "token") return { id: value.id, name: value.name };
  const { id, name } = value.ref;
  return { id, name, ...(isAbstract(symbols.declarationOf(id)) && { isContract: true }) };
}

/** Reads `deps`, and holds it against the constructor. */
export function readDeps(reader: ClassReader): Injected[] {
  const { options, expect, context } = reader;
  const items = options.list("deps");
  const deps = items.filter((item): item is Dependency => {
    const isDependency = item.kind === "class" || item.kind === "token";
    if (!isDependency) expect.wrong(item, "An entry of `deps`", "a class or an InjectionToken");
    return isDependency;
  });
  deps.forEach((dep, index) => reader.spans.set(`deps.${index}`, dep.span));
  for (const dep of deps) {
    if (
      dep.kind === "class" &&
      contextLevelOf(dep.ref) &&
      (context.acquaintance(dep.ref)?.kind ?? "dto") === "dto"
    ) {
      context.dtos.readContext(dep.ref, dep.span, reader.report);
    }
  }

  const list = options.get("deps");
  const isRead = list ? list.kind === "array" && deps.length === items.length : !reader.structure.failed;
  if (isRead) compareWithConstructor(reader, deps, list);
  // No provider could mend a dependency on a subclass of ApplicationContext, so none is asked for.
  if (deps.some((dep) => dep.kind === "class" && contextLevelOf(dep.ref) === "application")) return [];
  return deps.map((dep) => injectedOf(dep, context));
}

function compareWithConstructor(
  reader: ClassReader,
  deps: readonly Dependency[],
  list: Value | undefined,
): void {
  const { context, className } = reader;
  const parameters = parametersOf(reader);
  const parameterAt = (index: number): Parameter | undefined =>
    parameters[index] ?? (parameters.at(-1)?.isRest ? parameters.at(-1) : undefined);
  const describe = ({ name, type }: Parameter): string =>
    `\`${name}: ${context.checker.typeToString(type)}\``;
  const report = (span: Span, message: string, parameter?: Parameter): void => {
    const edit = editFor(reader, parameters, deps, list);
    reader.report("di.deps-mismatch", span, message, {
      ...(parameter?.span && {
        related: [{ span: parameter.span, message: "The parameter is declared here." }],
      }),
      ...(edit && { edit, fix: `${edit.title}.` }),
    });
  };

  // One report a class: after a missing or swapped entry, every later one is off too.
  for (const [index, dep] of deps.entries()) {
    const parameter = parameterAt(index);
    const name = injectedOf(dep, context).name;
    if (!parameter) {
      return report(dep.span, `\`deps\` lists ${name}, but ${className}'s constructor does not take it.`);
    }
    if (!parameter.isRest && !fits(dep, parameter, context)) {
      const message = `\`deps\` has ${name} where ${className}'s constructor takes ${describe(parameter)}.`;
      return report(dep.span, message, parameter);
    }
  }
  const missing = parameters.slice(deps.length).find(({ isOptional, isRest }) => !isOptional && !isRest);
  if (missing) {
    const span = list?.span ?? reader.decorated.decorator.span;
    report(
      span,
      `${className}'s constructor takes ${describe(missing)}, which \`deps\` does not list.`,
      missing,
    );
  }
}

function parametersOf({ context, decorated }: ClassReader): Parameter[] {
  const { checker, symbols } = context;
  const symbol = symbols.symbolOf(decorated.ref.id);
  const signature = symbol && checker.getTypeOfSymbol(symbol).getConstructSignatures()[0];
  return (signature?.parameters ?? []).map((parameter) => {
    const declaration = parameter.declarations?.find(ts.isParameter);
    const type = checker.getTypeOfSymbol(parameter);
    const named = type.getNonNullableType().getSymbol();
    return {
      name: parameter.name,
      type,
      isOptional: !!declaration && checker.isOptionalParameter(declaration),
      isRest: !!declaration?.dotDotDotToken,
      classSymbol: named && named.flags & ts.SymbolFlags.Class ? named : undefined,
      span: declaration && spanOfNode(declaration.name),
    };
  });
}

/** Classes are compared by identity, since two services may look alike. Anything else goes by assignability. */
function fits(dep: Dependency, parameter: Parameter, source: Source): boolean {
  const { checker, symbols } = source;
  if (dep.kind === "class" && parameter.classSymbol) {
    const wanted = symbols.idOf(parameter.classSymbol);
    return dep.ref.id === wanted || dep.ref.ancestors.includes(wanted);
  }
  const symbol = symbols.symbolOf(dep.kind === "class" ? dep.ref.id : dep.id);
  if (!symbol) return true;
  const given =
    dep.kind === "class"
      ? checker.getDeclaredTypeOfSymbol(symbol)
      : checker.getTypeArguments(checker.getTypeOfSymbol(symbol) as ts.TypeReference)[0];
  const isGeneric = dep.kind === "class" && !!symbols.declarationOf(dep.ref.id)?.typeParameters;
  return !given || isGeneric || checker.isTypeAssignableTo(given, parameter.type);
}

/** The right `deps`, when every parameter names a class or fits exactly one of the tokens listed. */
function editFor(
  { context, decorated }: ClassReader,
  parameters: readonly Parameter[],
  deps: readonly Dependency[],
  list: Value | undefined,
): Edit | undefined {
  const wanted = parameters.map((parameter): Injected | undefined => {
    const [only, second] = deps.filter((dep) => fits(dep, parameter, context));
    if (only && !second) return injectedOf(only, context);
    return parameter.classSymbol && context.symbols.classRef(parameter.classSymbol);
  });
  if (!wanted.every((one) => one !== undefined)) return undefined;

  const entries = `[${wanted.map(({ name }) => name).join(", ")}]`;
  const change = { title: `Write \`deps: ${entries}\``, uses: wanted.map(({ id }) => id) };
  if (list) return { ...change, span: list.span, text: entries };

  const { call } = decorated.decorator;
  const [argument] = call?.arguments ?? [];
  const at = (offset: number): Span => ({ file: decorated.decorator.span.file, start: offset, end: offset });
  if (call && !argument) return { ...change, span: at(call.end - 1), text: `{ deps: ${entries} }` };
  if (!argument || !ts.isObjectLiteralExpression(argument)) return undefined;
  const last = argument.properties.at(-1);
  return { ...change, span: at(last?.end ?? argument.end - 1), text: `${last ? "," : ""} deps: ${entries}` };
}
