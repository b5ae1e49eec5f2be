import { posix } from "node:path";
import type { ComponentId } from "@agboss/core";
import ts from "typescript";
import { compareText } from "../model/component.js";
import type { Span } from "../model/span.js";
import { entryOf } from "./catalogue/index.js";
import type { Diagnostic, FlowPath, SourceRange } from "./diagnostic.js";
import type { Edit, Finding, Related } from "./finding.js";

/** One of our findings or of TypeScript's, by offsets, as editors want it. */
export interface Problem {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly span: Span;
  readonly message: string;
  readonly fix?: string | undefined;
  readonly related: readonly Related[];
  readonly path?: FlowPath | undefined;
  readonly edit?: Edit | undefined;
  readonly owner?: ComponentId | undefined;
}

export function problemOf(finding: Finding): Problem {
  const { severity = "error", related = [], fix = entryOf(finding.code)?.fix } = finding;
  return { ...finding, severity, related, fix };
}

/** `fallbackFile` stands in for an error about the project as a whole. */
export function typeScriptProblem(diagnostic: ts.Diagnostic, fallbackFile: string): Problem {
  const placed = ({
    file,
    start = 0,
    length = 0,
    messageText,
  }: ts.DiagnosticRelatedInformation): Related => ({
    span: { file: file?.fileName ?? fallbackFile, start, end: start + length },
    message: ts.flattenDiagnosticMessageText(messageText, "\n"),
  });
  return {
    ...placed(diagnostic),
    code: `TS${diagnostic.code}`,
    severity: diagnostic.category === ts.DiagnosticCategory.Error ? "error" : "warning",
    related: (diagnostic.relatedInformation ?? []).filter(({ file }) => file).map(placed),
  };
}

/** In file order, and each once: a mistake in a shared constant is met by every class that uses it. */
export function inOrder(problems: readonly Problem[]): Problem[] {
  const keyOf = ({ code, span, message }: Problem): string =>
    [code, span.file, span.start, span.end, message].join();
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()].sort(
    (a, b) =>
      compareText(a.span.file, b.span.file) || a.span.start - b.span.start || compareText(a.code, b.code),
  );
}

/** Turns offsets into lines and columns. */
export class Locator {
  private readonly files = new Map<string, ts.SourceMapSource>();

  constructor(
    private readonly directory: string,
    private readonly textOf: (file: string) => string | undefined,
  ) {}

  diagnosticOf({ code, severity, span, message, fix, related, path }: Problem): Diagnostic {
    const range = this.rangeOf(span);
    const lineStart = span.start - (range.column - 1);
    const excerpt = /^.*/.exec(this.file(span.file).text.slice(lineStart))?.[0] ?? "";
    const places = related.map((one) => ({ ...this.rangeOf(one.span), message: one.message }));
    return {
      code,
      severity,
      ...range,
      message,
      ...(fix !== undefined && { fix }),
      excerpt,
      related: places,
      ...(path && { path }),
    };
  }

  rangeOf({ file, start, end }: Span): SourceRange {
    const [from, to] = [start, end].map((offset) => this.file(file).getLineAndCharacterOfPosition(offset));
    return {
      file: posix.relative(this.directory, file),
      line: (from?.line ?? 0) + 1,
      column: (from?.character ?? 0) + 1,
      endLine: (to?.line ?? 0) + 1,
      endColumn: (to?.character ?? 0) + 1,
    };
  }

  private file(path: string): ts.SourceMapSource {
    const file = this.files.get(path) ?? ts.createSourceMapSource(path, this.textOf(path) ?? "");
    this.files.set(path, file);
    return file;
  }
}
