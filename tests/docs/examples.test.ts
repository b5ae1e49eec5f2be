import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { check, type Diagnostic } from "agboss/compiler";
import { afterAll, beforeAll, expect, test } from "vitest";
import { agboss } from "../cli/agboss.js";
import { REPOSITORY, sharedProject, tempProject, TSCONFIG } from "../support/project.js";
import { nameOf, ordersFiles, projectOf, SET_UP } from "./examples.js";
import { applyDiff, pageAt, PAGES } from "./pages.js";

/** A comment by which a block says what the build reports of it. */
const MISTAKE = /^ *\/\/ ((?:error|warning) \[.+)$/gm;

const pages = PAGES.filter(({ blocks }) => blocks.some(({ language }) => language === "ts"));
let project: ReturnType<typeof sharedProject>;
let diagnostics: readonly Diagnostic[];

beforeAll(() => {
  const compilerOptions = { ...TSCONFIG.compilerOptions, types: ["node"], noImplicitOverride: true };
  project = sharedProject({ ...projectOf(pages), "tsconfig.json": { ...TSCONFIG, compilerOptions } });
  for (const name of ["@types", "ai", "hono", "vitest"]) {
    symlinkSync(join(REPOSITORY, "node_modules", name), project.path(`node_modules/${name}`), "junction");
  }
  ({ diagnostics } = check({ project: project.directory }));
});

afterAll(() => project?.remove());

const folderOf = ({ file }: Diagnostic) => file.split("/")[1];
const headline = ({ severity, code, message }: Diagnostic) => `${severity} [${code}] ${message}`;
const described = (one: Diagnostic) => `${one.file}: ${headline(one)} At: ${one.excerpt.trim()}`;

test.for(pages)("the TypeScript of $path compiles, but for the mistakes that it names", (page) => {
  const named = page.blocks.flatMap(({ text }) => [...text.matchAll(MISTAKE)].map((match) => match[1]));
  const reported = diagnostics
    .filter((one) => folderOf(one) === nameOf(page))
    .map((one) => named.find((start) => headline(one).startsWith(start)) ?? described(one));

  expect(reported.sort()).toEqual(named.sort());
});

test("what the pages share compiles, and each set-up has a page", () => {
  const names = pages.map(nameOf);
  const setUps = readdirSync(join(REPOSITORY, SET_UP)).map((name) => name.replace(/\.ts$/, ""));

  expect(diagnostics.filter((one) => !names.includes(folderOf(one))).map(described)).toEqual([]);
  expect(setUps.filter((name) => !names.includes(name))).toEqual(["shared"]);
});

test("the README's change to the example gives the diagnostic that it shows", async () => {
  const { blocks } = pageAt("README.md");
  const index = blocks.findIndex(({ language }) => language === "diff");
  const orders = tempProject(
    Object.fromEntries(ordersFiles().map(({ path, text }) => [`src/${path}`, text])),
  );
  applyDiff(blocks[index], orders);

  const { status, stdout } = await agboss({ cwd: orders.directory }, "check");

  // The page wraps long lines.
  expect(stdout).toContain(blocks[index + 1].text.replace(/(?<=\S)\n(?=\S)/g, " "));
  expect(status).toBe(1);
});
