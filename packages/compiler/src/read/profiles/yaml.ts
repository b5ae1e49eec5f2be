import { isAlias, isMap, isNode, isScalar, isSeq, type ParsedNode, parseDocument } from "yaml";
import type { Report } from "../../diagnostics/finding.js";
import type { Span } from "../../model/span.js";
import type { Property, Value } from "../../model/value.js";

/** Far more than any profile has. Only aliases of aliases reach it. */
const MAX_VALUES = 10_000;
const MERGE_KEY = "<<";

/** Reads YAML into the values that options are checked as. Returns `undefined` if it has reported a mistake. */
export function readYaml(file: string, text: string, report: Report): Value | undefined {
  // YAML takes a lone carriage return for a line break, and the library does not.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    prettyErrors: false,
    schema: "core",
    merge: false,
  });
  // Later errors mostly follow from the first. A warning is an unknown tag, whose meaning would be lost.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const [start, end] = error.pos;
    const message = error.code === "MULTIPLE_DOCS" ? "It has more than one document" : error.message;
    report(
      "profile.invalid-yaml",
      { file, start, end },
      `This is not valid YAML. ${message}.`,
      adviceFor(text.slice(start)),
    );
    return undefined;
  }
  const converter = new Converter(file, report);
  const value = converter.valueOf(document.contents, { file, start: 0, end: 0 });
  return converter.failed ? undefined : value;
}

/** For what pasting brings, which the parser's own words would not point to. */
function adviceFor(rest: string): { fix?: string } {
  if (rest.startsWith("```")) return { fix: "Remove the lines of Markdown's code fence." };
  return /^.*\u00A0/.test(rest) ? { fix: "Replace the no-break space in this line with a plain one." } : {};
}

class Converter {
  failed = false;
  /** How many values there would be so far, with every alias written out. */
  private count = 0;
  private readonly anchors = new Map<string, { readonly value: Value; readonly size: number }>();

  constructor(
    private readonly file: string,
    private readonly report: Report,
  ) {}

  valueOf(node: ParsedNode | null, near: Span): Value {
    if (!isNode(node)) return { kind: "literal", value: null, span: near };
    const [start, end] = node.range;
    const span = start === end ? near : { file: this.file, start, end };
    if (isAlias(node)) return this.aliased(node.source, span);
    const before = this.count++;
    const value = this.contentOf(node, span);
    if (node.anchor !== undefined) this.anchors.set(node.anchor, { value, size: this.count - before });
    return value;
  }

  private contentOf(node: ParsedNode, span: Span): Value {
    if (isSeq(node)) return { kind: "array", items: node.items.map((one) => this.valueOf(one, span)), span };
    if (isScalar(node)) {
      const { value } = node;
      const isPlain = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
      return { kind: "literal", value: isPlain ? value : null, span };
    }
    const properties = new Map<string, Property>();
    for (const pair of isMap(node) ? node.items : []) {
      const key = this.valueOf(pair.key, span);
      const value = this.valueOf(pair.value, key.span);
      if (key.kind !== "literal") {
        this.fail(key.span, "A key has to be plain text. Put quotes round text that begins with { or [.");
      } else if (key.value !== MERGE_KEY) {
        properties.set(String(key.value), { key: key.span, value });
      } else {
        for (const merged of value.kind === "array" ? value.items : [value]) this.merge(merged, properties);
      }
    }
    return { kind: "object", properties, span };
  }

  private merge(from: Value, into: Map<string, Property>): void {
    if (from.kind !== "object") this.fail(from.span, `${MERGE_KEY} takes a mapping, or a list of them.`);
    else for (const [key, property] of from.properties) if (!into.has(key)) into.set(key, property);
  }

  private aliased(name: string, span: Span): Value {
    const anchor = this.anchors.get(name);
    this.count += anchor?.size ?? 0;
    if (!anchor) this.fail(span, `No value before this one has the anchor &${name}.`);
    if (this.count > MAX_VALUES) this.fail(span, `The aliases expand to more than ${MAX_VALUES} values.`);
    return anchor?.value ?? { kind: "literal", value: null, span };
  }

  private fail(span: Span, message: string): void {
    if (!this.failed) this.report("profile.invalid-yaml", span, message);
    this.failed = true;
  }
}
