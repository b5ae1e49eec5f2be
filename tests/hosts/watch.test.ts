import { existsSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { type Files, tempProject } from "../support/project.js";
import { CLI, printedBy, runNode, startNode } from "./processes.js";
import { options, SAMPLE, tsconfigWith } from "./sample.js";

test("build --watch builds once for each change, survives errors and ends on Ctrl-C", async () => {
  const { directory, write, read, path } = tempProject({ ...SAMPLE, "src/chat.prompt.md": undefined });
  const watch = startNode(directory, CLI, "build", "--watch", "--json");
  const built = () => watch.until(/Watching for changes/);
  // As an editor saves: to another file, which then replaces this one.
  const save = (files: Files) => {
    for (const [name, content] of Object.entries(files)) {
      write({ [`${name}~`]: content });
      renameSync(path(`${name}~`), path(name));
    }
    return built();
  };
  await built();

  await save({ "src/chat.prompt.md": "Be kind." });
  expect(read("dist/chat.agent.js")).toContain("Be kind.");
  await save({ "src/chat.prompt.md": "Be bold." });
  expect(read("dist/chat.agent.js")).toContain("Be bold.");

  await save({ "src/options.ts": "export const MAX_LENGTH = ;" });
  await save({ "src/options.ts": options(2) });
  expect(await printedBy(directory, "dist/main.js")).toMatch(/name: must have 2 or fewer/);

  await save({ "src/new/deeper/file.ts": "export {};" });
  expect(existsSync(path("dist/new/deeper/file.js"))).toBe(true);
  write({ "src/new/deeper/file.ts": undefined });
  await built();
  expect(existsSync(path("dist/new/deeper/file.js"))).toBe(false);

  await save({ "tsconfig.json": "{ broken" });
  await save({ "tsconfig.json": tsconfigWith({ outDir: "out" }) });
  expect(existsSync(path("out/main.js"))).toBe(true);

  const { status, stdout } = await watch.interrupt();
  expect(status).toBe(0);
  // One line for each build, so none was caused by a build's own output.
  const lines = stdout.trimEnd().split("\n");
  const filesOf = (line: string) =>
    (JSON.parse(line) as { diagnostics: { file: string }[] }).diagnostics[0]?.file ?? "ok";
  expect(lines.map(filesOf)).toEqual([
    "src/chat.agent.ts",
    "ok",
    "ok",
    "src/options.ts",
    "ok",
    "ok",
    "ok",
    "tsconfig.json",
    "ok",
  ]);
});

test("build --watch follows a referenced project", async () => {
  const { path, write, read } = tempProject({
    "lib/tsconfig.json": tsconfigWith({ composite: true }),
    "lib/src/value.ts": "export const enum Value { It = 1 }",
    "app/tsconfig.json": tsconfigWith({}, { references: [{ path: "../lib" }] }),
    "app/src/main.ts": 'import { Value } from "../../lib/src/value.js";\nconsole.log(Value.It);',
  });
  await printedBy(path("app"), CLI, "build");
  const watch = startNode(path("app"), CLI, "build", "--watch");
  await watch.until(/Watching for changes/);
  write({ "lib/src/value.ts": "export const enum Value { It = 2 }" });
  await watch.until(/Watching for changes/);
  expect(read("app/dist/main.js")).toContain("console.log(2");
});

test("build --watch ends with an error where there is no project", async () => {
  const { directory } = tempProject({ "tsconfig.json": undefined });
  const { status, output } = await runNode(directory, CLI, "build", "--watch");
  expect([status, output]).toEqual([1, expect.stringContaining("config.missing-tsconfig")]);
});
