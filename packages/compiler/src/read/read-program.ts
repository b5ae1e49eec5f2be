import { type ComponentId, STANDARD_DTOS, STANDARD_MODEL_PROVIDERS } from "@agboss/core";
import ts from "typescript";
import { contextLevelOf } from "../model/built-ins.js";
import type { Component } from "../model/component.js";
import type { ClassSite, MemberSite, ProgramModel } from "../model/program.js";
import { childrenOf, isCall, type Value } from "../model/value.js";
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
  for (const file of files) checkUnbuiltImports(file, source.symbols, source.findings.reporterFor(undefined));
  for (const file of files) checkReaderCalls(file, source.symbols, source.findings.reporterFor(undefined));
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
    staticModels: new Map(),
    fallbacks: new Map(),
    providedValues: new Map(),
  };
  for (const one of decorated.values()) {
    const [, read] = READERS.get(one.decorator.name) ?? [];
    if (read) source.components.add(read(context, one));
    checkInheritance(context, one);
    checkUninstantiated(context, one);
  }
  for (const declaration of classes) readMembers(context, declaration, decorated);
  for (const [id, { flow }] of context.workflows) if (flow) readDtosIn(context, flow, id);
  for (const file of files) readAnswerDtos(context, file);
  addPublished(source);
  checkAnswerMethods(source);

  const sites = new Map<ComponentId, ClassSite>();
  for (const { part } of source.components.all()) {
    const declaration = source.symbols.declarationOf(part.id);
    if (declaration) sites.set(part.id, siteOf(source, declaration, part.id, decorated.get(part.id)));
  }
  checkImportCycles(loadTimeReads(source), source.symbols, source.findings.reporterFor(undefined));
  const { components, workflows, withoutModel, staticModels, fallbacks, providedValues } = context;
  return { components, sites, workflows, withoutModel, staticModels, fallbacks, providedValues };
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
  if (value.kind === "class" && context.dtos.isDto(value.ref)) {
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

function loadTimeReads({ evaluator, components, symbols }: Source): LoadTimeRead[] {
  const bases = components.own().flatMap(({ part }) => {
    const declaration = symbols.declarationOf(part.id);
    const at = declaration && ts.isSourceFile(declaration.parent) ? baseExpressionOf(declaration) : undefined;
    const target = at && symbols.resolve(at)?.valueDeclaration;
    return at && target ? [{ at, target }] : [];
  });
  return [...evaluator.eagerReads, ...bases];
}
