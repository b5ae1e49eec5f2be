import { type ComponentId, type DtoPart, dtosIn, isBuiltIn, nameIn, standardDto } from "@agboss/core";
import ts from "typescript";
import type { Report } from "../../diagnostics/finding.js";
import { CONTEXT_BASES, contextLevelOf } from "../../model/built-ins.js";
import type { ComponentOf } from "../../model/component.js";
import { Expect } from "../../model/expect.js";
import type { Span } from "../../model/span.js";
import type { Table } from "../../model/table.js";
import type { ClassRef } from "../../model/value.js";
import { decoratorsOn, nameSpanOf } from "../decorators.js";
import type { Source } from "../source.js";
import { spanOfNode } from "../symbols.js";
import { addedMembersOf, checkNoPrompt } from "./context-members.js";
import { checkNestingEnds } from "./endless-nesting.js";
import { FIELD_DECORATORS } from "./field-decorators.js";
import type { RequestDto } from "./field-type.js";
import { type ReadField, readField } from "./field.js";
import { decoratedFieldsOf, fieldDecoratorsOn } from "./members.js";
import { checkSamples } from "./samples.js";
import { typeAgreementCheck } from "./type-agreement.js";

export { FIELD_DECORATORS, namesDtos } from "./field-decorators.js";

const DECORATOR_FOR_GLOBAL: Readonly<Record<string, string>> = {
  "global#String": "Text",
  "global#Number": "Decimal",
  "global#Boolean": "Flag",
  "global#Date": "DateTime",
};

/** The checks across DTOs may yet break it. It is made here so that its getter keeps no checker alive. */
function componentOf(
  read: Omit<ComponentOf<"dto">, "broken">,
  expect: Expect,
  parent: ComponentOf<"dto"> | undefined,
): ComponentOf<"dto"> {
  return {
    ...read,
    get broken() {
      return expect.failed || parent?.broken === true;
    },
  };
}

/** Reads DTO classes into their parts of the manifest. */
export class DtoReader {
  /** Project classes that are named and not yet read. DTOs can contain each other, so they wait their turn. */
  private readonly waiting = new Map<ComponentId, { ref: ClassRef; declaration: ts.ClassLikeDeclaration }>();
  /** What has been read since the last checks across DTOs. */
  private unchecked: { readonly part: DtoPart; readonly fields: readonly ReadField[] }[] = [];
  private readonly started: Table<ComponentId, true>;
  private readonly checkTypeAgreement: (field: ReadField) => void;

  constructor(private readonly source: Source) {
    this.started = source.steps.table("started DTO");
    this.checkTypeAgreement = typeAgreementCheck(source);
  }

  /** Whether the class is marked as a DTO or a context. `read` also takes an empty class, which nothing marks. */
  isDto(ref: ClassRef): boolean {
    if (contextLevelOf(ref)) return true;
    return [ref.id, ...ref.ancestors].some(
      (id) =>
        this.compiledPart(id) !== undefined ||
        this.source.symbols
          .declarationOf(id)
          ?.members.some((member) => fieldDecoratorsOn(member, this.source).length > 0),
    );
  }

  /** Reads a DTO and all that it contains or extends. A class that cannot be a DTO is reported at `use`. */
  read(ref: ClassRef, use: Span, report: Report): ComponentOf<"dto"> | undefined {
    return this.request(ref, use, report) ? this.readRequested(ref) : undefined;
  }

  /** Reads a subclass of one of agboss's contexts, as the DTO of the fields that it adds. */
  readContext(ref: ClassRef, use: Span, report: Report): ComponentOf<"dto"> | undefined {
    if (contextLevelOf(ref) === "application") {
      const message = `${ref.name} extends ApplicationContext, but there is nowhere to give its values.`;
      report("context.not-declared", use, message, {
        fix: "Depend on ApplicationContext itself, and give your own values with `provide(TOKEN, value)`.",
      });
      return undefined;
    }
    return this.enqueue(ref, use, report) ? this.readRequested(ref) : undefined;
  }

  private readRequested(ref: ClassRef): ComponentOf<"dto"> | undefined {
    for (const id of this.waiting.keys()) this.readWaiting(id);
    this.check();
    return this.source.components.ofKind(ref.id, "dto");
  }

  private readonly request: RequestDto = (ref, use, report) => {
    const level = contextLevelOf(ref);
    if (!level) return this.enqueue(ref, use, report);
    report("dto.not-a-dto", use, `${ref.name} is not a DTO: it extends ${nameIn(CONTEXT_BASES[level])}.`, {
      fix: "Take the context through `deps`, and declare a DTO for the data that travels.",
    });
    return false;
  };

  private enqueue(ref: ClassRef, use: Span, report: Report): boolean {
    if (this.started.get(ref.id) || this.addCompiled(ref.id, use)) return true;
    const declaration = this.source.symbols.declarationOf(ref.id);
    if (!declaration || declaration.getSourceFile().isDeclarationFile || isBuiltIn(ref.id)) {
      this.reportForeign(ref, use, report);
      return false;
    }
    const role = decoratorsOn(declaration, this.source).find(({ name }) => !FIELD_DECORATORS.has(name));
    if (role) {
      report("dto.not-a-dto", use, `${ref.name} is not a DTO: it is decorated with @${role.name}.`);
      return false;
    }
    this.waiting.set(ref.id, { ref, declaration });
    return true;
  }

  private reportForeign({ id, name }: ClassRef, use: Span, report: Report): void {
    const decorator = DECORATOR_FOR_GLOBAL[id];
    if (id.startsWith("global#")) {
      report(
        "dto.not-a-dto",
        use,
        `${name} is a built-in class, not a DTO.`,
        decorator
          ? {
              fix: `Use the field decorator \`${decorator}\`, on a field of a DTO or as the element of a list.`,
            }
          : {},
      );
    } else if (isBuiltIn(id) || this.source.packages.publishedEntry(id)) {
      report("dto.not-a-dto", use, `${name} is not a DTO.`);
    } else {
      report(
        "dto.not-a-dto",
        use,
        `${name} is known only from a declaration file, which does not say what its fields' rules are.`,
        {
          fix: "Build its package with agboss and ship `.agboss/manifest.json` with it, or declare the DTO in this project.",
        },
      );
    }
  }

  /** The part of a standard DTO, or of one from a compiled package. */
  private compiledPart(id: ComponentId): DtoPart | undefined {
    const part = standardDto(id) ?? this.source.packages.publishedEntry(id)?.part;
    const isInProject = this.source.symbols.declarationOf(id)?.getSourceFile().isDeclarationFile === false;
    return part?.kind === "dto" && (!isInProject || isBuiltIn(id)) ? part : undefined;
  }

  private addCompiled(id: ComponentId, use: Span): boolean {
    const part = this.compiledPart(id);
    if (!part) return false;
    if (this.started.get(id)) return true;
    this.started.set(id, true);
    const published = standardDto(id) ? undefined : this.source.packages.publishedEntry(id);
    this.source.components.add({
      part,
      span: use,
      spans: new Map(),
      broken: false,
      ...(published && { published }),
    });
    for (const inner of part.fields.flatMap(({ type }) => dtosIn(type))) this.addCompiled(inner, use);
    return true;
  }

  private readWaiting(id: ComponentId): void {
    const next = this.waiting.get(id);
    if (!next) return;
    this.waiting.delete(id);
    this.started.set(id, true);

    const { source } = this;
    const expect = new Expect(source.findings.reporterFor(id));
    const level = contextLevelOf(next.ref);
    const context = level === "application" ? undefined : level;
    const extendsBase = context && next.ref.ancestors[0] === CONTEXT_BASES[context];
    const parent = extendsBase ? undefined : this.parentOf(next.declaration, expect);
    const members = context && addedMembersOf(next.declaration, context, source, expect);
    const own = decoratedFieldsOf(next.declaration, source, expect, members).flatMap(
      (written) => readField(written, source, expect.report, this.request) ?? [],
    );
    if (context) own.forEach(checkNoPrompt);
    // A redeclared field keeps the place that it has in the parent, and stays sensitive unless it says otherwise.
    const byName = new Map(parent?.part.fields.map((field) => [field.name, field]));
    for (const { field, options } of own) {
      const { sensitive, masking } = (!options.get("sensitive") && byName.get(field.name)) || {};
      byName.set(field.name, sensitive ? { ...field, sensitive, ...(masking && { masking }) } : field);
    }
    const part: DtoPart = {
      kind: "dto",
      id,
      className: next.ref.name,
      fields: [...byName.values()],
      rules: parent?.part.rules ?? [],
      ...(context && { context }),
    };
    this.unchecked.push({ part, fields: own });
    const spans = new Map(
      own.map(({ written }) => [`fields.${written.name}`, spanOfNode(written.node.name)]),
    );
    source.components.add(componentOf({ part, span: nameSpanOf(next.declaration), spans }, expect, parent));
  }

  private parentOf(declaration: ts.ClassLikeDeclaration, expect: Expect): ComponentOf<"dto"> | undefined {
    const base = declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
      ?.types[0];
    if (!base) return undefined;
    const parent = expect.class(
      this.source.evaluator.evaluate(base.expression),
      "What a DTO extends",
      "dto.not-a-dto",
    );
    if (!parent || !this.enqueue(parent.ref, parent.span, expect.report)) return undefined;
    this.readWaiting(parent.ref.id);
    return this.source.components.ofKind(parent.ref.id, "dto");
  }

  private check(): void {
    const batch = this.unchecked;
    this.unchecked = [];
    const fields = batch.flatMap((dto) => dto.fields);
    const soundPart = (id: ComponentId): DtoPart | undefined => {
      const component = this.source.components.ofKind(id, "dto");
      return component?.broken ? undefined : component?.part;
    };
    const sound = (): ReadField[] => fields.filter(({ expect }) => !expect.failed);
    for (const field of sound()) checkSamples(field, soundPart);
    for (const field of sound()) this.checkTypeAgreement(field);
    checkNestingEnds(
      batch.map(({ part }) => part),
      sound(),
    );
  }
}
