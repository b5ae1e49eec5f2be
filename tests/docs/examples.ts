// Makes one project of the manual's TypeScript blocks. README.md, in this folder, has the rules.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { REPOSITORY } from "../support/project.js";
import { completed, entryScope, exportsOf, importsOf, type Module } from "./modules.js";
import { type Block, fileOf, type Page } from "./pages.js";

export const SET_UP = "tests/docs/set-up";
const ORDERS = "examples/orders/src";
const SLOT = /\/\/ block: (.+)/g;

const read = (path: string) => readFileSync(join(REPOSITORY, path), "utf8");

/** The name of a page's set-up, and of its folder in the project. */
export const nameOf = ({ path }: Page) => (path === "README.md" ? "front-page" : basename(path, ".md"));

/** The sources of examples/orders, by their paths in its `src`. */
export function ordersFiles() {
  const names = readdirSync(join(REPOSITORY, ORDERS), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => /(?<!\.test)\.(ts|md)$/.test(name))
    .map((name) => ({ path: name.replaceAll("\\", "/"), text: read(`${ORDERS}/${name}`) }));
}

/** A page's set-up with its slots filled, and a module for each block that no slot took. */
function modulesOf(page: Page) {
  const folder = nameOf(page);
  const path = `${SET_UP}/${folder}.ts`;
  const blocks = page.blocks.filter(({ language }) => language === "ts");
  const taken = new Set<Block>();
  const text = (existsSync(join(REPOSITORY, path)) ? read(path) : "").replace(SLOT, (_, words) => {
    const matches = blocks.filter((block) => block.text.includes(words));
    if (matches.length !== 1)
      throw new Error(`${path}: ${matches.length} blocks of ${page.path} have "${words}".`);
    taken.add(matches[0]);
    return matches[0].text;
  });
  return {
    setUp: { path: `${folder}/set-up.ts`, text },
    examples: blocks
      .filter((block) => !taken.has(block))
      .map((block) => ({ path: `${folder}/${fileOf(block) ?? `line-${block.line}.ts`}`, text: block.text })),
  };
}

export function projectOf(pages: Page[]) {
  const entries: Record<string, { types?: string }> = JSON.parse(read("package.json")).exports;
  const [agboss, ...otherEntries] = Object.entries(entries).flatMap(([subpath, { types }]) =>
    types ? [entryScope(`agboss${subpath.slice(1)}`, read(types))] : [],
  );
  const orders = ordersFiles().map(({ path, text }) => ({ path: `orders/${path}`, text }));
  const ordersScopes = orders.filter(({ path }) => path.endsWith(".ts")).map(exportsOf);
  const shared = { path: "shared.ts", text: read(`${SET_UP}/shared.ts`) };
  const everywhere = [exportsOf(shared), ...ordersScopes, agboss];

  const files: Module[] = [
    ...orders,
    { ...shared, text: completed(shared, [...everywhere, ...otherEntries]) },
  ];
  for (const { setUp, examples } of pages.map(modulesOf)) {
    const own = exportsOf(setUp);
    const exported = examples.map(exportsOf);
    const imported = examples.map(importsOf);
    files.push({ ...setUp, text: completed(setUp, [...exported, ...everywhere, ...otherEntries]) });
    for (const [index, example] of examples.entries()) {
      const earlier = [...imported.slice(0, index), ...exported.slice(0, index)].reverse();
      const scopes = [...earlier, own, ...exported.slice(index + 1), ...everywhere];
      files.push({ ...example, text: completed(example, scopes) });
    }
  }
  return Object.fromEntries(files.map(({ path, text }) => [`src/${path}`, text]));
}
