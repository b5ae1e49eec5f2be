import { posix } from "node:path";
import { ITEM_VARIABLE, placeholdersIn } from "@agboss/core";
import { closest } from "../diagnostics/wording.js";
import type { Options } from "../model/options.js";
import type { Span } from "../model/span.js";
import type { Value } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";
import type { Source } from "./source.js";

export const PROMPT_OPTIONS = ["prompt", "promptUrls"];

/**
 * The text that is sent and fingerprinted: no byte order mark, `\n` line breaks, no blank lines at the edges,
 * and Unicode NFC. Indentation and the blank lines between paragraphs stay as written.
 */
export function normalisePrompt(text: string): string {
  const lines = text
    .replace(/^\uFEFF/, "")
    .normalize("NFC")
    .split(/\r\n?|\n/);
  const hasText = (line: string): boolean => line.trim() !== "";
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1).join("\n");
}

/** A component's reader, or a profile's, which has no decorator. */
type PromptOwner = Pick<ClassReader, "expect" | "report" | "className"> &
  Partial<Pick<ClassReader, "options" | "decorated">> & { readonly context: Source };

/** Reads the prompts of one component: its own, and its routes' or criteria's. */
export class PromptReader {
  /** Where a prompt first uses `{{item}}` without giving it a value. */
  itemSpan: Span | undefined;
  /** Absent when `promptVariables` could not be read. */
  private readonly variables: readonly string[] | undefined;

  constructor(
    private readonly reader: PromptOwner,
    inherited: readonly string[] = [],
  ) {
    const value = reader.options?.get("promptVariables");
    if (value && value.kind !== "object") reader.expect.wrong(value, "`promptVariables`", "an object");
    else this.variables = [...(value?.properties.keys() ?? inherited)].map((name) => name.normalize("NFC"));
  }

  /** The inline prompt and each file, joined by one blank line. Returns `undefined` if one cannot be read. */
  read(options: Options): string | undefined {
    const { expect } = this.reader;
    const inline = options.get("prompt");
    const urls = options.get("promptUrls");
    const texts = [
      ...(inline ? [this.inline(inline)] : []),
      ...(urls ? expect.list(urls, "`promptUrls`") : []).map((url) => this.file(url)),
    ];
    if (!texts.every((text) => text !== undefined) || (urls && urls.kind !== "array")) return undefined;
    return texts.map(normalisePrompt).filter(Boolean).join("\n\n");
  }

  inline(value: Value): string | undefined {
    const fix = "Write the prompt as static text, and give what is computed through `promptVariables`.";
    if (!this.reader.expect.isStatic(value, "`prompt`", fix)) return undefined;
    const text = this.reader.expect.text(value, "`prompt`");
    const { file, start, end } = value.span;
    const { symbols, readPrompt } = this.reader.context;
    const holder = symbols.program.getSourceFile(file) ?? readPrompt(file);
    const written = "text" in holder ? holder.text.slice(start, end) : "";
    this.checkVariables(text ?? "", (from, to) => {
      const placeholder = text?.slice(from, to) ?? "";
      const at = written.indexOf(placeholder);
      return at === -1 ? value.span : { file, start: start + at, end: start + at + placeholder.length };
    });
    return text;
  }

  file(value: Value, what = "An entry of `promptUrls`"): string | undefined {
    const { expect, context, report } = this.reader;
    const url = expect.text(value, what);
    if (url === undefined) return undefined;
    const path = posix.join(posix.dirname(value.span.file), url.replaceAll("\\", "/"));
    const file = context.readPrompt(path);
    if (file.kind === "text") {
      this.checkVariables(file.text, (start, end) => ({ file: path, start, end }));
      return file.text;
    }
    if (file.kind === "missing") {
      report("prompt.missing-file", value.span, `The prompt file ${url} does not exist.`, {
        fix: `Create ${posix.relative(context.packages.projectDirectory, path)}, or correct the path: it is relative to ${posix.basename(value.span.file)}, which names it.`,
      });
    } else {
      report("prompt.unreadable-file", value.span, `The prompt file ${url} cannot be read: ${file.reason}.`);
    }
    return undefined;
  }

  private checkVariables(text: string, spanAt: (start: number, end: number) => Span): void {
    const { report, className, decorated } = this.reader;
    for (const { name, start, end } of placeholdersIn(text)) {
      const span = spanAt(start, end);
      if (this.variables?.includes(name.normalize("NFC"))) continue;
      if (name === "input" || name.startsWith("input.")) {
        report(
          "prompt.input-in-instructions",
          span,
          `${className}'s prompt reads its input through {{${name}}}.`,
        );
      } else if (name === ITEM_VARIABLE && decorated?.kind === "agent") {
        this.itemSpan ??= span;
      } else if (this.variables) {
        const meant = closest(name, this.variables);
        const message = `${className}'s prompt uses {{${name}}}, which \`promptVariables\` does not give.`;
        report("prompt.unknown-variable", span, message, meant ? { fix: `Did you mean {{${meant}}}?` } : {});
      }
    }
  }
}
