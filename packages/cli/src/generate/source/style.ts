import { posix } from "node:path";
import type { SourceFile } from "ts-morph";
import ts from "typescript";

/** How a file is written. What is added to it, or beside it, follows suit. */
export interface Style {
  readonly quote: string;
  readonly semicolon: string;
  readonly indent: string;
  readonly lineBreak: string;
  /** How a relative import ends: as the compiled file does, as the source does, or bare. */
  readonly extensions: "js" | "ts" | "none";
}

export const LINE_WIDTH = 110;

const DEFAULT_STYLE: Style = { quote: '"', semicolon: ";", indent: "  ", lineBreak: "\n", extensions: "js" };

/** The style where no file shows one. Only Node's own resolution asks for extensions. */
export function defaultStyle({ module = ts.ModuleKind.ESNext }: ts.CompilerOptions): Style {
  const isNode = module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
  return { ...DEFAULT_STYLE, extensions: isNode ? "js" : "none" };
}

/** `fallback` settles what the file does not show. */
export function styleOf(file: SourceFile, fallback: Style): Style {
  const text = file.getFullText();
  const imports = file.getImportDeclarations();
  const [first] = imports;
  const relative = imports
    .map((one) => one.getModuleSpecifierValue())
    .find((one) => /^\.(?!.*\.json$)/.test(one));
  const extension = relative && (/\.[cm]?([jt]s)x?$/.exec(relative)?.[1] ?? "none");
  return {
    quote: first?.getModuleSpecifier().getText()[0] ?? fallback.quote,
    semicolon: first ? (first.getText().endsWith(";") ? ";" : "") : fallback.semicolon,
    indent: /^(\t| +)(?=[^\s*])/m.exec(text)?.[1] ?? fallback.indent,
    lineBreak: /\r?\n/.exec(text)?.[0] ?? fallback.lineBreak,
    extensions: (extension as Style["extensions"] | undefined) ?? fallback.extensions,
  };
}

/** Converts code that was written in the default style. Its comments must hold no double quote. */
export function styled(code: string, { quote, semicolon, indent, lineBreak }: Style): string {
  return code
    .replace(/"((?:[^"\\\n]|\\.)*)"/g, (literal, text: string) =>
      quote === '"' ? literal : `'${text.replaceAll("'", "\\'")}'`,
    )
    .replace(/;$/gm, semicolon)
    .replace(/^(?: {2})+/gm, (spaces) => indent.repeat(spaces.length / 2))
    .replaceAll("\n", lineBreak);
}

/** What `file` writes after `from`, for a package's name or a source file's absolute path. */
export function specifierOf(from: string, file: string, { extensions }: Style): string {
  if (!isSourcePath(from)) return from;
  const relative = posix.relative(posix.dirname(file), from).replace(/^(?!\.\.\/)/, "./");
  if (extensions === "ts") return relative;
  return relative.replace(/\.([cm]?)tsx?$/, (_match, flavour: string) =>
    extensions === "none" && !flavour ? "" : `.${flavour}js`,
  );
}

export function isSourcePath(from: string): boolean {
  return /^(\/|[A-Za-z]:\/)/.test(from);
}
