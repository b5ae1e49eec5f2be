import type { ComponentId, Fallback, InputField, Part, Shape } from "@agboss/core";
import ts from "typescript";
import type { Report } from "../diagnostics/finding.js";
import type { Component } from "../model/component.js";
import { Expect } from "../model/expect.js";
import type { OptionRules, Options } from "../model/options.js";
import { NODE_NAME } from "../model/places.js";
import type { StaticModel, WorkflowSource } from "../model/program.js";
import { labelOf, ShapeReader } from "../model/shapes.js";
import type { Span } from "../model/span.js";
import type { Table } from "../model/table.js";
import { type ClassRef, extentOf, type Value } from "../model/value.js";
import { type Applied, nameSpanOf } from "./decorators.js";
import type { DtoReader } from "./dto/dto-reader.js";
import type { Source } from "./source.js";

/** A class with one of our class decorators. */
export interface Decorated {
  readonly ref: ClassRef;
  readonly declaration: ts.ClassLikeDeclaration;
  readonly decorator: Applied;
  readonly kind: Part["kind"];
  readonly options: Value | undefined;
}

/** What one component may know of another before that one is read. */
export interface Acquaintance {
  readonly kind: Part["kind"];
  readonly name: string;
  readonly description: string;
  readonly isMcpServer: boolean;
}

export interface ReadContext extends Source {
  readonly dtos: DtoReader;
  readonly acquaintance: (ref: ClassRef) => Acquaintance | undefined;
  readonly workflows: Table<ComponentId, WorkflowSource>;
  readonly withoutModel: Table<ComponentId, true>;
  readonly staticModels: Table<ComponentId, StaticModel>;
  readonly fallbacks: Table<ComponentId, Fallback | "computed">;
  readonly providedValues: Table<ComponentId, Map<number, string>>;
}

/** The steps that the readers of all component kinds share. */
export class ClassReader {
  readonly report: Report;
  readonly options: Options;
  readonly expect: Expect;
  /** For the options that the flow's shape depends on: a mistake in one marks the component as broken. */
  readonly structure: Expect;
  readonly shapes: ShapeReader;
  readonly spans = new Map<string, Span>();
  readonly className: string;
  readonly id: ComponentId;

  constructor(
    readonly context: ReadContext,
    readonly decorated: Decorated,
    rules: Omit<OptionRules, "subject">,
  ) {
    const { ref, decorator, options } = decorated;
    this.id = ref.id;
    this.className = ref.name;
    this.report = context.findings.reporterFor(ref.id);
    this.expect = new Expect(this.report, rules.dynamicCode);
    this.structure = new Expect(this.report, rules.dynamicCode);
    // A decorator without parentheses has been reported; its options are not missing one by one.
    const expect = decorator.call ? this.expect : new Expect(() => undefined);
    this.options = expect.options(options, decorator.span, { subject: `@${decorator.name}`, ...rules });
    // A misspelt `output` leaves a gap as an unreadable one does.
    this.structure.failed = !decorator.call || this.options.isUnreadable || this.options.hasUnknownKey;
    this.shapes = new ShapeReader(
      this.structure,
      (value) => context.dtos.read(value.ref, value.span, this.structure.report) !== undefined,
    );
  }

  identity(): { id: ComponentId; className: string } {
    return { id: this.id, className: this.className };
  }

  /** A required string. */
  text(key: string): string | undefined {
    const value = this.options.require(key);
    if (value) this.spans.set(key, value.span);
    const text = this.options.text(key);
    if (value && text?.trim() === "") this.expect.wrong(value, `\`${key}\``, "a string that is not empty");
    return text?.trim() === "" ? undefined : text;
  }

  named(): { name: string; description: string } {
    const name = this.text("name");
    const isValid = name !== undefined && NODE_NAME.test(name);
    if (name !== undefined && !isValid) {
      this.report("name.invalid", this.spanOf("name"), `${JSON.stringify(name)} cannot be a node's name.`);
    }
    // Without a usable name there is no span for it, which keeps the other naming rules quiet.
    if (!isValid) this.spans.delete("name");
    return { name: isValid ? name : this.className, description: this.options.text("description") ?? "" };
  }

  maxVisits(): { maxVisits?: number } {
    const value = this.options.get("maxVisits");
    // A limit that cannot be read still shows that the author bounded the loop.
    return value
      ? { maxVisits: this.expect.integer(value, "`maxVisits`", 1) ?? Number.MAX_SAFE_INTEGER }
      : {};
  }

  input(): InputField[] | undefined {
    const value = this.options.get("input");
    if (!value) return undefined;
    if (value.kind !== "object") {
      this.structure.wrong(value, "`input`", "an object of fields, such as { order: OrderDto }");
      return [];
    }
    const fields: InputField[] = [];
    for (const [name, property] of value.properties) {
      const field = this.shapes.field(name, property.value);
      if (field && this.isDistinct(field, fields, extentOf(property.value))) fields.push(field);
      this.spans.set(`input.${name}`, property.key);
    }
    return fields;
  }

  /** Whether no earlier field would get the same value. */
  isDistinct(field: InputField, earlier: readonly InputField[], span: Span): boolean {
    const label = labelOf(field.shapes);
    const twin = earlier.find(
      ({ shapes, history }) =>
        labelOf(shapes) === label && (history === undefined) === (field.history === undefined),
    );
    if (twin) {
      this.structure.report(
        "flow.ambiguous-field",
        span,
        `\`${twin.name}\` and \`${field.name}\` are both ${label}.`,
      );
    }
    return !twin;
  }

  output(): Shape[] {
    const value = this.options.get("output");
    if (value) this.spans.set("output", extentOf(value));
    return (value && this.shapes.alternatives(value, "`output`")) ?? [];
  }

  /** The instance's method, or function-valued property, of that name. */
  method(name: string): ts.Symbol | undefined {
    const { checker, symbols } = this.context;
    // The type at a class expression is its constructor's, so the instance's comes from the symbol.
    const symbol = symbols.symbolOf(this.id);
    const member = symbol && checker.getDeclaredTypeOfSymbol(symbol).getProperty(name);
    const type = member && checker.getTypeOfSymbol(member);
    return type && (type.getCallSignatures().length > 0 || type.flags & ts.TypeFlags.Any)
      ? member
      : undefined;
  }

  requireMethod(name: string, signature: string): ts.Symbol | undefined {
    const found = this.method(name);
    const isAbstract = (one: ts.Declaration): boolean =>
      !!(ts.getCombinedModifierFlags(one) & ts.ModifierFlags.Abstract);
    // An abstract class has been reported as a whole.
    const isUnwritten = found?.declarations?.some(isAbstract) && !isAbstract(this.decorated.declaration);
    const method = isUnwritten ? undefined : found;
    if (!method) {
      const message = `${this.className} has no method \`${name}\`, which its @${this.decorated.decorator.name} needs.`;
      this.report("component.missing-handler", this.nameSpan, message, {
        fix: `Add \`${name}(${signature})\`.`,
      });
    }
    return method;
  }

  /** Reports a method that the options given would never call. */
  forbidMethod(name: string, why: string, fix: string): void {
    const declaration = this.method(name)?.valueDeclaration;
    if (!declaration || this.structure.failed) return;
    this.report(
      "option.no-effect",
      this.nameSpan,
      `${this.className}'s \`${name}\` is never called ${why}.`,
      { fix },
    );
  }

  /** The nearest class that this one extends and that is a component of that kind. */
  ancestorOfKind(kind: Part["kind"]): ClassRef | undefined {
    const { symbols, acquaintance } = this.context;
    return this.decorated.ref.ancestors
      .flatMap((id) => symbols.symbolOf(id) ?? [])
      .map((symbol) => symbols.classRef(symbol))
      .find((ref) => acquaintance(ref)?.kind === kind);
  }

  get nameSpan(): Span {
    return nameSpanOf(this.decorated.declaration);
  }

  spanOf(piece: string): Span {
    return this.spans.get(piece) ?? this.nameSpan;
  }

  component<P extends Part>(part: P): Component<P> {
    return { part, span: this.nameSpan, spans: this.spans, broken: this.structure.failed };
  }
}
