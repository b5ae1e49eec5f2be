import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { agboss } from "../cli/agboss.js";
import { REPOSITORY } from "../support/project.js";
import { type Page, pageAt, PAGES } from "./pages.js";

const exists = (path: string) => existsSync(join(REPOSITORY, path));
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
const codeSpansOf = ({ prose }: Page) => captures(prose, /`([^`]+)`/g);
const linksOf = ({ prose }: Page) =>
  captures(prose.replace(/`[^`]+`/g, ""), /(?:\]\(|src=")(?!https?:)([^)"]+)/g);

/** What `find` finds in any page, each with that page's path. */
const inPages = (find: (page: Page) => string[]) =>
  PAGES.flatMap((page) => find(page).map((found) => `${page.path}: ${found}`));

/** As GitHub makes them. */
function anchorsOf({ prose }: Page) {
  const slugs = captures(prose, /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((other) => other === slug).length;
    return repeats ? `${slug}-${repeats}` : slug;
  });
}

function parseJavaScript(text: string) {
  const source = text.startsWith("{") ? `(${text})` : text;
  const [first] =
    ts.transpileModule(source, { fileName: "block.js", reportDiagnostics: true }).diagnostics ?? [];
  if (first) throw new Error(ts.flattenDiagnosticMessageText(first.messageText, " "));
}

function refuseTypeScript(text: string) {
  if (/^\s*(import .* from |export |const |await |@[A-Z]\w*\()/m.test(text)) throw new Error("Mark it `ts`.");
}

const CHECKS: Record<string, (text: string) => unknown> = {
  json: JSON.parse,
  yaml: parseYaml,
  js: parseJavaScript,
  text: refuseTypeScript,
};
/** Other tests compile the first and apply the second. The commands of the last are checked below. */
const CHECKED_OTHERWISE = ["ts", "diff", "sh"];

test("every block names a language that is checked, and parses", () => {
  const faults = inPages(({ blocks }) =>
    blocks.flatMap(({ language, text, line }) => {
      if (CHECKED_OTHERWISE.includes(language)) return [];
      if (!CHECKS[language]) return [`line ${line}: nothing checks a block marked "${language}".`];
      try {
        CHECKS[language](text);
        return [];
      } catch (error) {
        return [`line ${line}: ${error}`];
      }
    }),
  );

  expect(faults).toEqual([]);
});

test("only the pages whose changes a test makes have diffs", () => {
  const pages = PAGES.filter(({ blocks }) => blocks.some(({ language }) => language === "diff"));

  expect(pages.map(({ path }) => path)).toEqual(["README.md", "docs/tutorial.md"]);
});

test("every link leads to a file, and to a heading of it", () => {
  const broken = inPages((page) =>
    linksOf(page).filter((link) => {
      const [file, anchor] = link.split("#");
      const path = file ? posix.join(posix.dirname(page.path), file) : page.path;
      return !exists(path) || (anchor !== undefined && !anchorsOf(pageAt(path)).includes(anchor));
    }),
  );

  expect(broken).toEqual([]);
});

test("the index lists every page", () => {
  const listed = [
    "README.md",
    "docs/README.md",
    ...linksOf(pageAt("docs/README.md")).map((link) => `docs/${link}`),
  ];

  expect(PAGES.map(({ path }) => path).filter((path) => !listed.includes(path))).toEqual([]);
});

test("every file of the repository that a page names exists", () => {
  const isPath = /^(packages|tests|fixtures|scripts|examples|docs)\/[\w./-]+$/;

  expect(inPages((page) => codeSpansOf(page).filter((span) => isPath.test(span) && !exists(span)))).toEqual(
    [],
  );
});

test("every error code that a page names is in the reference", () => {
  const codes = captures(pageAt("docs/errors.md").prose, /^### `(.+)`$/gm);
  const subjects = new Set(codes.map((code) => code.split(".")[0]));
  // Without a hyphen, a code cannot be told from a property such as `run.owner`.
  const isCode = (span: string) =>
    /^[a-z2]+\.[a-z.]+-[a-z-]+$/.test(span) && subjects.has(span.split(".")[0]);

  expect(
    inPages((page) => codeSpansOf(page).filter((span) => isCode(span) && !codes.includes(span))),
  ).toEqual([]);
});

/** The help of a command and of all those under it, by their words. */
async function helpOf(...words: string[]): Promise<[string, string][]> {
  const { stdout } = await agboss({ cwd: REPOSITORY }, ...words, "--help");
  const command = words.join(" ");
  const listed = stdout.split("\nCommands:")[1]?.split("\n\n")[0] ?? "";
  const names = captures(listed, /^ {2}([a-z|]+)/gm).flatMap((name) =>
    name === "help" ? [] : name.split("|"),
  );
  const below = await Promise.all(names.map((name) => helpOf(...words, name)));
  return [[command, stdout], ...below.flat()];
}

test("every command that a page shows exists, with its options", async () => {
  const helps = await helpOf();
  const isWrong = (line: string) => {
    const rest = line.replace(/"[^"]*"|'[^']*'/g, "");
    // A command's default subcommand takes options too.
    const [command] = helps.findLast(([words]) => words && `${rest} `.startsWith(`${words} `)) ?? [];
    if (command === undefined) return true;
    const options = helps
      .filter(([words]) => words.startsWith(command))
      .flatMap(([, help]) => captures(help, /(--[a-z-]+)/g));
    return captures(rest, / (--[a-z-]+)/g).some((option) => !options.includes(option));
  };
  const linesOf = (page: Page) => [
    ...codeSpansOf(page).map((span) => span.replaceAll("\n", " ")),
    ...page.blocks.flatMap(({ language, text }) =>
      language === "sh" ? text.replaceAll("\\\n", "").split("\n") : [],
    ),
  ];
  const commandsOf = (page: Page) =>
    captures(linesOf(page).join("\n"), /(?:^|npx |\| )(?:agboss|agb) ([a-z].*)$/gm);
  const allOptions = helps.flatMap(([, help]) => captures(help, /(--[a-z-]+)/g));
  const named = captures(codeSpansOf(pageAt("docs/cli.md")).join(" "), /(--[a-z-]+)/g);

  expect(inPages((page) => commandsOf(page).filter(isWrong))).toEqual([]);
  expect(named.filter((option) => !allOptions.includes(option))).toEqual([]);
});
