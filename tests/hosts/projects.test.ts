import { existsSync, symlinkSync } from "node:fs";
import { build, check } from "agboss/compiler";
import { describe, expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { CLI, printedBy, TSPC } from "./processes.js";
import {
  BUNDLER,
  options,
  PATHS,
  PLUGINS,
  RUN,
  SAMPLE,
  sampleImporting,
  tsconfigWith,
  within,
} from "./sample.js";

const LOGGED = `function logged<Method>(method: Method, _context: ClassMethodDecoratorContext): Method { return method; }
class Plain { @logged run() {} }
new Plain().run();
`;

test.each([
  ["paths aliases", { ...sampleImporting((name) => `@/${name}.js`), "tsconfig.json": tsconfigWith(PATHS) }],
  [
    "bundler resolution, with extensionless imports and an ESNext target",
    {
      ...sampleImporting((name) => (name === "index" ? "." : `./${name}`)),
      "src/options.ts": `${options(10)}${LOGGED}`,
      "tsconfig.json": tsconfigWith({ ...BUNDLER, target: "esnext", rootDir: undefined, outDir: undefined }),
    },
  ],
  [
    "aliases that end in .ts",
    {
      ...sampleImporting((name) => `@/${name}.ts`),
      "tsconfig.json": tsconfigWith({ ...BUNDLER, ...PATHS, allowImportingTsExtensions: true }),
    },
  ],
  [
    "CommonJS output",
    {
      ...sampleImporting((name) => `@/${name}`),
      "package.json": { name: "app" },
      "tsconfig.json": tsconfigWith({ ...PATHS, module: "commonjs", target: "es2021" }),
    },
  ],
  [
    "experimental decorators with metadata",
    {
      ...SAMPLE,
      "tsconfig.json": tsconfigWith({ experimentalDecorators: true, emitDecoratorMetadata: true }),
    },
  ],
])("a project builds and runs with %s", async (_, files) => {
  const { directory } = tempProject(files);
  expect(build({ project: directory })).toMatchObject({ ok: true, diagnostics: [], notes: [] });
  expect(await printedBy(directory, "dist/main.js")).toBe("Hello, Ada");
  expect(await printedBy(directory, CLI, ...RUN)).toContain("Hello, Ada");
});

test("a build removes the output of a deleted source, and no file that it did not write", () => {
  const { directory, write, path } = tempProject({ "src/a.ts": "export {};", "src/b.ts": "export {};" });
  build({ project: directory });
  write({ "src/b.ts": undefined, "dist/mine.js": "" });
  build({ project: directory });
  expect(["a.js", "b.js", "b.js.map", "mine.js"].filter((name) => existsSync(path(`dist/${name}`)))).toEqual([
    "a.js",
    "mine.js",
  ]);
});

test("check reports an error in emitting declarations, as build does", () => {
  const { directory } = tempProject({
    "tsconfig.json": tsconfigWith({ declaration: true }),
    "src/a.ts": "export const Hidden = class { private secret = 1; };",
  });
  const { diagnostics } = check({ project: directory });
  expect(diagnostics).toMatchObject([{ code: "TS4094" }]);
  expect(build({ project: directory }).diagnostics).toEqual(diagnostics);
});

describe("project references", () => {
  const { "src/greet.workflow.ts": workflow, "src/main.ts": main, ...components } = SAMPLE;
  const importing = (text: string) => text.replace("./index.js", "@parts/index.js");
  const SOLUTION = {
    "tsconfig.json": { files: [], references: [{ path: "app" }, { path: "parts" }] },
    ...within("parts", { ...components, "tsconfig.json": tsconfigWith({ ...PLUGINS, composite: true }) }),
    ...within("app", {
      "src/greet.workflow.ts": importing(workflow),
      "src/main.ts": importing(main),
      "tsconfig.json": tsconfigWith(
        { ...PLUGINS, paths: { "@parts/*": ["../parts/src/*"] } },
        { references: [{ path: "../parts" }] },
      ),
    }),
  };

  test("an app builds the project that it references first, and again only when that has changed", async () => {
    const { path, write } = tempProject(SOLUTION);
    const app = { project: path("app") };
    expect(build(app)).toMatchObject({
      diagnostics: [],
      written: expect.arrayContaining(["../parts/dist/dtos.js"]),
    });
    expect(await printedBy(path("app"), "dist/main.js")).toBe("Hello, Ada");
    expect(build(app).written).toEqual([]);

    write({ "parts/src/greet.action.ts": components["src/greet.action.ts"].replace("Hello", "Welcome") });
    expect(await printedBy(path("app"), CLI, ...RUN)).toContain("Welcome, Ada");

    write({ "parts/src/chat.prompt.md": undefined });
    expect(check(app).diagnostics.map(({ file }) => file)).toEqual(["../parts/src/chat.agent.ts"]);
  });

  test("a solution builds and runs from its root", async () => {
    const { directory } = tempProject(SOLUTION);
    expect(await printedBy(directory, CLI, ...RUN)).toContain("Hello, Ada");
    expect(build({ project: directory })).toMatchObject({ ok: true, written: [] });
  });

  test("tspc --build builds a solution", async () => {
    const { directory } = tempProject(SOLUTION);
    await printedBy(directory, TSPC, "--build");
    expect(await printedBy(directory, "app/dist/main.js")).toBe("Hello, Ada");
  });

  test("a linked package that exports its sources runs directly", async () => {
    const { directory, path } = tempProject({
      ...within("parts", {
        ...components,
        "package.json": { name: "parts", type: "module", exports: "./src/index.ts" },
      }),
      "tsconfig.json": tsconfigWith({}),
      "src/greet.workflow.ts": workflow.replace("./index.js", "parts"),
      "src/main.ts": main.replace("./index.js", "parts"),
      "parts/src/index.ts": components["src/index.ts"].replace(", Unused", ""),
    });
    symlinkSync(path("parts"), path("node_modules/parts"), "junction");
    expect(await printedBy(directory, "--import", "agboss/register", "src/main.ts")).toBe("Hello, Ada");
  });

  test("sources run directly across a reference", async () => {
    const { directory } = tempProject(SOLUTION);
    expect(await printedBy(directory, "--import", "agboss/register", "app/src/main.ts")).toBe("Hello, Ada");
  });

  test("of a solution's projects in one folder, those for tools and tests are left alone", async () => {
    const { directory, path } = tempProject({
      ...SAMPLE,
      "tsconfig.json": {
        files: [],
        references: ["spec", "app", "node"].map((name) => ({ path: `./tsconfig.${name}.json` })),
      },
      "tsconfig.app.json": tsconfigWith(BUNDLER),
      "tsconfig.spec.json": tsconfigWith({ outDir: "out" }),
      "tsconfig.node.json": { compilerOptions: BUNDLER, include: ["vite.config.ts"] },
      "vite.config.ts": 'import agboss from "agboss/vite";\nexport default { plugins: [agboss()] };',
    });
    expect(await printedBy(directory, CLI, ...RUN)).toContain("Hello, Ada");
    expect([existsSync(path("out")), existsSync(path("dist/vite.config.js"))]).toEqual([false, false]);
  });

  test("a circle, and a reference to nothing, are errors", () => {
    const referring = (path: string) => tsconfigWith({ composite: true }, { references: [{ path }] });
    const { path, write } = tempProject({
      ...within("a", { "tsconfig.json": referring("../b"), "src/a.ts": "export {};" }),
      ...within("b", { "tsconfig.json": referring("../a"), "src/b.ts": "export {};" }),
    });
    expect(build({ project: path("a") }).diagnostics).toMatchObject([
      { code: "config.circular-references", message: expect.stringContaining("→ ../b/tsconfig.json →") },
    ]);
    write({ "b/tsconfig.json": undefined });
    expect(build({ project: path("a") }).diagnostics).toMatchObject([
      { code: "config.missing-tsconfig", file: "../b/tsconfig.json" },
    ]);
  });
});
