import { type ComponentId, STANDARD_DTOS, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import ts from "typescript";
import { contextLevelOf } from "../model/built-ins.js";
import type { Component } from "../model/component.js";
import type { ClassSite, MemberSite, ProgramModel } from "../model/program.js";
import type { Table } from "../model/table.js";
import { childrenOf, type ClassRef, isCall, type Value } from "../model/value.js";
import { MANIFEST_FILE } from "../project/layout.js";
import type { Decorated, ReadContext } from "./class-reader.js";
import { checkAnswerMethods } from "./components/answer-methods.js";
import { readAnswerDtos } from "./components/remote-agent.js";
import { acquaintanceOf, baseExpressionOf, checkInheritance, decoratedClass } from "./decorated-class.js";
import { decoratorsOn, nameSpanOf } from "./decorators.js";
import { scan } from "./discover.js";
import { DtoReader, FIELD_DECORATORS, namesDtos } from "./dto/dto-reader.js";
import { checkReaderCalls } from "./environments/reader-calls.js";
import { checkImportCycles, type LoadTimeRead } from "./import-cycles.js";
import { READERS } from "./readers.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";
import { checkUnbuiltImports } from "./unbuilt-imports.js";
import { checkUninstantiated } from "./uninstantiated.js";

/** Reads every component of the files into plain data. */
export function readProgram(source: Source, files: readonly ts.SourceFile[]): ProgramModel {
  const { steps, symbols, components } = source;
  const report = source.findings.reporterFor(undefined);
  const decorated = steps.table<ComponentId, Decorated>("decorated", Object.is);
  const context: ReadContext = {
    ...source,
    dtos: new DtoReader(source),
    acquaintance: (ref) => acquaintanceOf(source, decorated.get(ref.id), ref),
    workflows: steps.table("workflow"),
    withoutModel: steps.table("without model"),
    staticModels: steps.table("static model"),
    fallbacks: steps.table("fallback"),
    providedValues: steps.table("provided values"),
  };
  const forEach = <Node extends ts.Node>(
    nodes: readonly Node[],
    name: string,
    work: (node: Node) => void,
  ): void => {
    const step = steps.step(name, (node) => node, work);
    for (const node of nodes) step(node);
  };

  forEach(files, "imports", (file) => {
    checkUnbuiltImports(file, symbols, report);
    checkReaderCalls(file, symbols, report);
  });
  const classes = files.flatMap((file) => scan(file).classes);
  forEach(classes, "options", (declaration) => {
    const one = decoratedClass(source, declaration);
    if (one) decorated.set(one.ref.id, one);
  });
  const read = steps.step(
    "component",
    ({ declaration }: Decorated) => declaration,
    (one) => readComponent(context, one),
  );
  for (const one of decorated.all().values()) read(one);
  forEach(classes, "members", (declaration) => readMembers(context, declaration, decorated));
  for (const [id, { flow }] of context.workflows.all()) if (flow) readDtosIn(context, flow, id);
  const calling = files.filter((file) => scan(file).executeCalls.length > 0);
  forEach(calling, "answers", (file) => readAnswerDtos(context, file));
  addPublished(source);
  checkAnswerMethods(source);

  const sites = steps.table<ComponentId, ClassSite>("site");
  const bases = steps.table<ComponentId, LoadTimeRead>("base");
  const declarations = components.all().flatMap(({ part }) => symbols.declarationOf(part.id) ?? []);
  forEach(declarations, "site", (declaration) => {
    const { id } = symbols.refOf(declaration);
    sites.set(id, siteOf(source, declaration, id, decorated.get(id)));
    const base = baseReadOf(source, declaration);
    if (base) bases.set(id, base);
  });
  const ownBases = components.own().flatMap(({ part }) => bases.get(part.id) ?? []);
  checkImportCycles([...source.evaluator.eagerReads.all().values(), ...ownBases], symbols, report);
  return {
    components,
    sites: sites.all(),
    workflows: context.workflows.all(),
    withoutModel: new Set(context.withoutModel.all().keys()),
    staticModels: context.staticModels.all(),
    fallbacks: context.fallbacks.all(),
    providedValues: context.providedValues.all(),
  };
}

function readComponent(context: ReadContext, decorated: Decorated): void {
  const [, read] = READERS.get(decorated.decorator.name) ?? [];
  if (read) context.components.add(read(context, decorated));
  checkInheritance(context, decorated);
  checkUninstantiated(context, decorated);
}

/** Reads a class with field decorators as a DTO, used or not, and reports member decorators that are astray. */
function readMembers(
  context: ReadContext,
  declaration: ts.ClassLikeDeclaration,
  decorated: Table<ComponentId, Decorated>,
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
    if (!belongs) {
      report("component.bad-decorator", span, `@${name} cannot be used on a member of ${ref.name}.`, {
        fix: `Remove it: it belongs on ${placeOf(name)}.`,
      });
    }
  }
  if (!kind && applied.some(({ name }) => FIELD_DECORATORS.has(name))) {
    if (contextLevelOf(ref)) context.dtos.readContext(ref, nameSpanOf(declaration), report);
    else context.dtos.read(ref, nameSpanOf(declaration), report);
  }
}

function placeOf(decorator: string): string {
  if (FIELD_DECORATORS.has(decorator)) return "a field of a DTO, which has no class decorator";
  return decorator === "OnAnswer" ? "a method of an @Arbiter" : "a class";
}

/** Reads the DTOs that only a flow names, as in `{ about }`, so that lowering finds every one among the components. */
function readDtosIn(context: ReadContext, value: Value, workflow: ComponentId): void {
  const isRead = (ref: ClassRef): boolean =>
    !!context.components.ofKind(ref.id, "dto") && !contextLevelOf(ref);
  if (value.kind === "class" && !isRead(value.ref) && context.dtos.isDto(value.ref)) {
    context.dtos.read(value.ref, value.span, context.findings.reporterFor(workflow));
  }
  if (!isCall(value, "node")) for (const child of childrenOf(value)) readDtosIn(context, child, workflow);
}

/** Adds the standard DTOs and providers, and the components of the compiled packages that the project uses. */
function addPublished({ components, packages, findings }: Source): void {
  const nowhere = (file: string): Component["span"] => ({ file, start: 0, end: 0 });
  for (const part of [...Object.values(STANDARD_DTOS), ...Object.values(STANDARD_MODEL_PROVIDERS)]) {
    if (!components.get(part.id)) {
      components.add({ part, span: nowhere(""), spans: new Map(), broken: false });
    }
  }
  for (const { directory, manifest } of packages.libraries) {
    const span = nowhere(`${directory}/${MANIFEST_FILE}`);
    if (!manifest) {
      findings.reporterFor(undefined)("config.unreadable-library", span, "This manifest cannot be read.");
    }
    for (const published of Object.values(manifest?.components ?? {})) {
      const { part } = published;
      if (!components.get(part.id)) {
        components.add({ part, span, spans: new Map(), broken: false, published });
      }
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

function baseReadOf({ symbols }: Source, declaration: ts.ClassLikeDeclaration): LoadTimeRead | undefined {
  const at = ts.isSourceFile(declaration.parent) ? baseExpressionOf(declaration) : undefined;
  const target = at && symbols.resolve(at)?.valueDeclaration;
  return at && target && { at, target };
}
