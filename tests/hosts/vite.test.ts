import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, tempProject } from "../support/project.js";
import { printedBy, startNode } from "./processes.js";
import { PATHS, sampleImporting, tsconfigWith } from "./sample.js";
import { followChanges, VITEST_FILES } from "./vitest-watch.js";

const VITE = join(REPOSITORY, "node_modules/vite/bin/vite.js");
const VITEST = join(REPOSITORY, "node_modules/vitest/vitest.mjs");

test.each([
  ["the only project", (project: string) => project],
  ["one of several projects", (project: string) => `{ test: { projects: [${project}] } }`],
])("Vitest reruns a test when anything that its manifest depends on changes, in %s", async (_, configOf) => {
  // A linked agboss is not in node_modules, so Vitest has to be told to load it as a package.
  const project = `{ plugins: [agboss()], test: { globals: true, server: { deps: { external: [/\\/dist\\//] } } } }`;
  const { directory, write } = tempProject({
    ...VITEST_FILES,
    "vitest.config.js": `import agboss from "agboss/vite";\nexport default ${configOf(project)};`,
  });
  await followChanges(startNode(directory, VITEST, "--watch"), write);
});

test("vite build bundles a project that runs without its sources", async () => {
  const { directory, write } = tempProject({
    ...sampleImporting((name) => `@/${name}`),
    "tsconfig.json": tsconfigWith(PATHS),
    "src/index.ts": ["dtos", "greet.action", "chat.agent", "ends"]
      .map((name) => `export * from "./${name}.js";`)
      .join("\n"),
    "vite.config.js": `import agboss from "agboss/vite";
export default { plugins: [agboss()], ssr: { external: ["agboss"] }, build: { ssr: "src/main.ts", minify: true } };`,
  });
  await printedBy(directory, VITE, "build");
  write({ "src/chat.prompt.md": undefined });
  expect(await printedBy(directory, "dist/main.js")).toBe("Hello, Ada");
});
