import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/project.js";

export interface Block {
  page: string;
  /** The page's line that holds the block's first. */
  line: number;
  language: string;
  text: string;
}

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([^]*?)^ *\2 *$/gm;

/** A Markdown file, by its path from the repository. */
export function pageAt(path: string) {
  const text = readFileSync(join(REPOSITORY, path), "utf8");
  const blocks: Block[] = [...text.matchAll(FENCED)].map(({ index, 1: indent, 3: language, 4: body }) => ({
    page: path,
    line: text.slice(0, index).split("\n").length + 1,
    language,
    text: body.replace(new RegExp(`^${indent}`, "gm"), ""),
  }));
  return { path, text, blocks, prose: text.replace(FENCED, "") };
}

export type Page = ReturnType<typeof pageAt>;

export const PAGES = [
  "README.md",
  ...readdirSync(join(REPOSITORY, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll("\\", "/")}`),
].map(pageAt);

/** The file that a block names in a comment on its first line. */
export const fileOf = (block: Block) => /^\/\/ ([\w./-]+\.ts)\n/.exec(block.text)?.[1];

/** Makes the changes of a `diff` block. Each begins with `@@ <file> @@`, and has to fit in exactly one place. */
export function applyDiff(
  block: Block,
  folder: { read: (name: string) => string; write: (files: Record<string, string>) => void },
) {
  for (const change of block.text.split(/^(?=@@ )/m)) {
    const [heading, ...lines] = change.trimEnd().split("\n");
    const file = heading.replace(/^@@ | @@$/g, "");
    const without = (mark: string) =>
      lines.flatMap((line) => (line[0] === mark ? [] : line.slice(1))).join("\n");
    const around = folder.read(file).split(without("+"));
    if (around.length !== 2) {
      throw new Error(`${block.page}:${block.line}: a change fits ${around.length - 1} places in ${file}.`);
    }
    folder.write({ [file]: around.join(without("-")) });
  }
}
