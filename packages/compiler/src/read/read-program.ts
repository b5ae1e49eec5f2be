import { type ComponentId, type Part, STANDARD_DTOS } from "@agboss/core";
import ts from "typescript";
import type { Component } from "../model/component.js";
import type { ClassSite, MemberSite, ProgramModel } from "../model/program.js";
import { type ClassRef, childrenOf, isCall, type Value } from "../model/value.js";
import { MANIFEST_FILE } from "../project/layout.js";
import type { Acquaintance, Decorated, ReadContext } from "./class-reader.js";
import { readAction } from "./components/action.js";
import { readAgent } from "./components/agent.js";
import { readArbiter } from "./components/arbiter.js";
import { readFinish, readStart } from "./components/endpoints.js";
import { readApplication, readWorkflow } from "./components/modules.js";
import { readQuorumRouter, readRouter } from "./components/router.js";
import { readService, readStrategy } from "./components/service.js";
import { readTool } from "./components/tool.js";
import { decoratorsOn, nameSpanOf } from "./decorators.js";
import { isAbstract } from "./deps.js";
import { scan } from "./discover.js";
import { DtoReader, FIELD_DECORATORS, namesDtos } from "./dto/dto-reader.js";
import { checkImportCycles, type LoadTimeRead } from "./import-cycles.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";

type Reader = (context: ReadContext, decorated: Decorated) => Component;

/** One reader for each class decorator. A new component kind starts here. */
const READERS = new Map<string, readonly [Part["kind"], Reader]>([
  ["Injectable", ["service", readService]],
  ["Tool", ["tool", readTool]],
  ["Agent", ["agent", readAgent]],
  ["Action", ["action", readAction]],
  ["WorkflowAction", ["action", readAction]],
  ["Router", ["router", readRouter]],
  ["QuorumRouter", ["quorumRouter", readQuorumRouter]],
  ["BatchParallelStrategy", ["strategy", readStrategy]],
  ["Arbiter", ["arbiter", readArbiter]],
  ["WorkflowStart", ["start", readStart]],
  ["WorkflowFinish", ["finish", readFinish]],
  ["Workflow", ["workflow", readWorkflow]],
  ["Application", ["application", readApplication]],
]);

const NODE_KINDS: readonly Part["kind"][] = ["start", "agent", "action", "router", "workflow", "finish"];

/** Reads every component of the files into plain data. */
export function readProgram(source: Source, files: readonly ts.SourceFile[]): ProgramModel {
  const classes = files.flatMap((file) => scan(file).classes);
  const decorated = new Map<ComponentId, Decorated>();
  for (const declaration of classes) {
    const one = decoratedClass(source, declaration);
    if (one) decorated.set(one.ref.id, one);
  }

  const context: ReadContext = {
    ...source,
    dtos: new DtoReader(source),
    acquaintance: (ref) => acquaintanceOf(source, decorated.get(ref.id), ref),
    workflows: new Map(),
    withoutModel: new Set(),
    providedValues: new Map(),
  };
  for (const one of decorated.values()) {
    const [, read] = READERS.get(one.decorator.name) ?? [];
    if (read) source.components.add(read(context, one));
    checkInheritance(context, one);
  }
  for (const declaration of classes) readMembers(context, declaration, decorated);
  for (const [id, { flow }] of context.workflows) if (flow) readDtosIn(context, flow, id);
  addPublished(source);

  const sites = new Map<ComponentId, ClassSite>();
  for (const { part } of source.components.all()) {
    const declaration = source.symbols.declarationOf(part.id);
    if (declaration) sites.set(part.id, siteOf(source, declaration, part.id, decorated.get(part.id)));
  }
  checkImportCycles(loadTimeReads(source), source.symbols, source.findings.reporterFor(undefined));
  const { components, workflows, withoutModel, providedValues } = context;
  return { components, sites, workflows, withoutModel, providedValues };
}

function decoratedClass(source: Source, declaration: ts.ClassLikeDeclaration): Decorated | undefined {
  const applied = decoratorsOn(declaration, source);
  if (applied.length === 0) return undefined;
  const ref = source.symbols.refOf(declaration);
  const report = source.findings.reporterFor(ref.id);
  const decorator = applied.find(({ name }) => READERS.has(name));
  for (const { name, span } of applied.filter((one) => one !== decorator)) {
    const why = READERS.has(name) ? `is a second class decorator on ${ref.name}` : "is not a class decorator";
    report("component.bad-decorator", span, `@${name} ${why}.`, { fix: `Remove @${name} from the class.` });
  }
  const [kind] = READERS.get(decorator?.name ?? "") ?? [];
  if (!decorator || !kind) return undefined;

  const { name, span, call } = decorator;
  if (!call)
    report("component.bad-decorator", span, `@${name} is not called.`, { fix: `Write @${name}(…).` });
  if (kind !== "service" && isAbstract(declaration)) {
    report("component.bad-decorator", span, `@${name} cannot be used on ${ref.name}, which is abstract.`, {
      fix: "Remove `abstract`, or move the decorator to a class that extends this one.",
    });
  }
  if (NODE_KINDS.includes(kind) && declaration.typeParameters) {
    report(
      "component.bad-decorator",
      nameSpanOf(declaration),
      `${ref.name} is a node, so it cannot have type parameters.`,
      { fix: "Move the generic code to a base class without a decorator." },
    );
  }
  const [argument] = call?.arguments ?? [];
  const waits = argument && awaitIn(argument);
  if (waits) {
    report(
      "option.invalid",
      spanOfNode(waits),
      "Options are evaluated when the app starts, where `await` cannot be used.",
      {
        fix: "Await the value in a top-level constant, and name that here.",
      },
    );
  }
  return { ref, declaration, decorator, kind, options: argument && source.evaluator.evaluate(argument) };
}

function awaitIn(node: ts.Node): ts.Node | undefined {
  if (ts.isAwaitExpression(node)) return node;
  return ts.isFunctionLike(node) ? undefined : node.forEachChild(awaitIn);
}

function acquaintanceOf(
  source: Source,
  decorated: Decorated | undefined,
  ref: ClassRef,
): Acquaintance | undefined {
  if (!decorated) {
    const part = source.packages.publishedEntry(ref.id)?.part;
    const description = part && "description" in part ? part.description : "";
    return part && { kind: part.kind, name: "name" in part ? part.name : part.className, description };
  }
  const textAt = (key: string): string | undefined => {
    const value =
      decorated.options?.kind === "object" ? decorated.options.properties.get(key)?.value : undefined;
    return value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;
  };
  return { kind: decorated.kind, name: textAt("name") ?? ref.name, description: textAt("description") ?? "" };
}

function checkInheritance(context: ReadContext, { ref, kind, declaration }: Decorated): void {
  if (!NODE_KINDS.includes(kind)) return;
  for (const id of ref.ancestors) {
    const symbol = context.symbols.symbolOf(id);
    const base = symbol && context.symbols.classRef(symbol);
    const baseKind = base && context.acquaintance(base)?.kind;
    if (!baseKind || !NODE_KINDS.includes(baseKind)) continue;
    const span = spanOfNode(baseExpressionOf(declaration) ?? declaration);
    context.findings.reporterFor(ref.id)(
      "component.extends-node",
      span,
      `${ref.name} extends the node ${base.name}.`,
    );
    return;
  }
}

function baseExpressionOf(declaration: ts.ClassLikeDeclaration): ts.Expression | undefined {
  return declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]
    ?.expression;
}

/** Reads a class with field decorators as a DTO, used or not, and reports member decorators that are astray. */
function readMembers(
  context: ReadContext,
  declaration: ts.ClassLikeDeclaration,
  decorated: ReadonlyMap<ComponentId, Decorated>,
): void {
  const applied = declaration.members.flatMap((member) => decoratorsOn(member, context));
  if (applied.length === 0) return;
  const ref = context.symbols.refOf(declaration);
  const kind = decorated.get(ref.id)?.kind;
  const report = context.findings.reporterFor(ref.id);
  for (const { name, span } of applied) {
    const belongs = FIELD_DECORATORS.has(name)
      ? kind === undefined
      : name === "OnAnswer" && kind === "arbiter";
    if (!belongs)
      report("component.bad-decorator", span, `@${name} cannot be used on a member of ${ref.name}.`, {
        fix: `Remove it: it belongs on ${placeOf(name)}.`,
      });
  }
  if (!kind && applied.some(({ name }) => FIELD_DECORATORS.has(name))) {
    context.dtos.read(ref, nameSpanOf(declaration), report);
  }
}

function placeOf(decorator: string): string {
  if (FIELD_DECORATORS.has(decorator)) return "a field of a DTO, which has no class decorator";
  return decorator === "OnAnswer" ? "a method of an @Arbiter" : "a class";
}

/** Reads the DTOs that only a flow names, as in `{ about }`, so that lowering finds every one among the components. */
function readDtosIn(context: ReadContext, value: Value, workflow: ComponentId): void {
  if (value.kind === "class" && context.dtos.isDto(value.ref)) {
    context.dtos.read(value.ref, value.span, context.findings.reporterFor(workflow));
  }
  if (!isCall(value, "node")) for (const child of childrenOf(value)) readDtosIn(context, child, workflow);
}

/** Adds the standard DTOs, and the components of the compiled packages that the project uses. */
function addPublished({ components, packages, findings }: Source): void {
  const nowhere = (file: string): Component["span"] => ({ file, start: 0, end: 0 });
  for (const part of Object.values(STANDARD_DTOS)) {
    if (!components.get(part.id))
      components.add({ part, span: nowhere(""), spans: new Map(), broken: false });
  }
  for (const { directory, manifest } of packages.libraries) {
    const span = nowhere(`${directory}/${MANIFEST_FILE}`);
    if (!manifest)
      findings.reporterFor(undefined)("config.unreadable-library", span, "This manifest cannot be read.");
    for (const published of Object.values(manifest?.components ?? {})) {
      const { part } = published;
      if (!components.get(part.id))
        components.add({ part, span, spans: new Map(), broken: false, published });
    }
  }
}

function siteOf(
  source: Source,
  declaration: ts.ClassLikeDeclaration,
  id: ComponentId,
  decorated: Decorated | undefined,
): ClassSite {
  const symbol = source.symbols.symbolOf(id);
  const members = declaration.members.flatMap((member): MemberSite[] => {
    const decorators = decoratorsOn(member, source).map((applied) => ({
      span: spanOfNode(applied.node),
      namesClasses: applied.name === "OnAnswer" ? !!applied.call : namesDtos(applied),
    }));
    return decorators.length > 0 ? [{ whole: spanOfNode(member), decorators }] : [];
  });
  return {
    whole: spanOfNode(declaration),
    exportName: symbol && source.symbols.exportNameOf(symbol),
    decorator: decorated && spanOfNode(decorated.decorator.node),
    members,
  };
}

function loadTimeReads({ evaluator, components, symbols }: Source): LoadTimeRead[] {
  const bases = components.own().flatMap(({ part }) => {
    const declaration = symbols.declarationOf(part.id);
    const at = declaration && ts.isSourceFile(declaration.parent) ? baseExpressionOf(declaration) : undefined;
    const target = at && symbols.resolve(at)?.valueDeclaration;
    return at && target ? [{ at, target }] : [];
  });
  return [...evaluator.eagerReads, ...bases];
}
