import { readFileSync } from "node:fs";
import type { Span } from "@agboss/compiler";
import { known } from "@agboss/core";
import { type Node, Project, type SourceFile } from "ts-morph";
import { CommandError } from "../../failure.js";
import { shownPath } from "../../terminal/paths.js";
import { type Style, styleOf } from "./style.js";

const BOM = "\uFEFF";

/**
 * A user's source file. Changes are made to its text and never by printing its tree, so all that they do not
 * touch stays byte for byte. They wait until `apply`, so the compiler's spans hold until then.
 */
export class EditedFile {
  readonly source: SourceFile;
  readonly style: Style;
  readonly original: string;
  readonly bom: string;
  private changes: { start: number; end: number; text: string }[] = [];

  constructor(
    readonly path: string,
    fallback: Style,
  ) {
    const text = readText(path);
    this.bom = text.startsWith(BOM) ? BOM : "";
    this.original = text.slice(this.bom.length);
    this.source = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true }).createSourceFile(
      path,
      this.original,
    );
    this.style = styleOf(this.source, fallback);
  }

  get text(): string {
    return this.source.getFullText();
  }

  nodeAt({ start, end }: Span): Node {
    return known(this.source.getDescendantAtStartWithWidth(start, end - start), "the syntax of a span");
  }

  insert(at: number, text: string): void {
    this.replace(at, at, text);
  }

  replace(start: number, end: number, text: string): void {
    this.changes.push({ start, end, text });
  }

  /** Makes the changes. Nodes and offsets from before are then void. */
  apply(): void {
    if (this.changes.length === 0) return;
    const edited = this.changes
      .sort((a, b) => a.start - b.start)
      .reduceRight((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), this.text);
    this.source.applyTextChanges([{ span: { start: 0, length: this.text.length }, newText: edited }]);
    this.changes = [];
  }

  lineStart(at: number): number {
    return this.text.slice(0, at).lastIndexOf("\n") + 1;
  }

  lineEnd(at: number): number {
    return at + this.text.slice(at).search(/\r?\n|$/);
  }

  indentAt(at: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(at)))?.[0] ?? "";
  }

  beginsLine(at: number): boolean {
    return this.text.slice(this.lineStart(at), at).trim() === "";
  }

  /** A line break, and the indentation of the line that `at` is on, deeper by some levels. */
  newLine(at: number, deeper = 0): string {
    return this.style.lineBreak + this.indentAt(at) + this.style.indent.repeat(deeper);
  }
}

function readText(path: string): string {
  const bytes = readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new CommandError(`${shownPath(path)} is not UTF-8, so editing it would damage its text.`, {
      fix: "Save it as UTF-8.",
      cause,
    });
  }
}
