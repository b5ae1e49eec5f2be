import { existsSync } from "node:fs";
import { build, check } from "agboss/compiler";
import { expect, test } from "vitest";
import { type Files, tempProject } from "../support/project.js";
import { printedBy, runNode, startNode, TSPC } from "./processes.js";
import { action, options, PATHS, PLUGINS, SAMPLE, sampleImporting, tsconfigWith } from "./sample.js";

const FILES = { ...SAMPLE, "tsconfig.json": tsconfigWith(PLUGINS) };

/** Two mistakes of ours, of which TypeScript echoes one and cannot see the other; and an ordinary type error. */
const MISTAKES = {
  "src/chat.prompt.md": "Be {{unknown}}.",
  "src/ends.ts": SAMPLE["src/ends.ts"].replace(`description: "A name"`, `description: "A name", colour: 1`),
  "src/greet.action.ts": action("{ text: 1 }"),
};

const reported = (output: string) =>
  [...output.matchAll(/^(\S+)\((\d+),(\d+)\): error (TS\d+): (?:\[(\S+)\])?/gm)].map(
    ([, file, line, column, number, code]) => `${file}:${line}:${column} ${code ?? number}`,
  );
const expected = (project: string) =>
  check({ project }).diagnostics.map(({ file, line, column, code }) => `${file}:${line}:${column} ${code}`);

test("one pass from a clean checkout writes what agboss build does", async () => {
  const { directory } = tempProject({
    ...sampleImporting((name) => `@/${name}.js`),
    "tsconfig.json": tsconfigWith({ ...PLUGINS, ...PATHS, declaration: true, sourceMap: true }),
  });
  expect(await printedBy(directory, TSPC)).toBe("");
  expect(await printedBy(directory, "dist/main.js")).toBe("Hello, Ada");
  expect(build({ project: directory }).written).toEqual([".agboss/build.json"]);
});

test("--noEmit reports what agboss check does", async () => {
  const { directory, path } = tempProject({ ...FILES, ...MISTAKES });
  const { status, output } = await runNode(directory, TSPC, "--noEmit");
  expect(status).not.toBe(0);
  expect(reported(output)).toEqual(expected(directory));
  expect(reported(output)).toHaveLength(3);
  expect([existsSync(path(".agboss/types.d.ts")), existsSync(path("dist"))]).toEqual([true, false]);
});

test("an entry without transformProgram is told so", async () => {
  const plugins = [{ transform: "agboss/compiler/transformer" }];
  const { directory } = tempProject({ "src/a.ts": "export {};", "tsconfig.json": tsconfigWith({ plugins }) });
  const { status, output } = await runNode(directory, TSPC);
  expect(status).not.toBe(0);
  expect(output).toContain('Add "transformProgram": true');
  expect(output).not.toMatch(/^\s+at /m);
});

test.each(["--incremental", "--build"])(
  "%s emits a file again when another has changed its part",
  async (flag) => {
    const { directory, write, read } = tempProject(FILES);
    await printedBy(directory, TSPC, flag);
    write({ "src/options.ts": options(2), "src/chat.prompt.md": "Be kind." });
    await printedBy(directory, TSPC, flag);
    expect(await printedBy(directory, "dist/main.js")).toMatch(/name: must have 2 or fewer/);
    write({ "src/chat.prompt.md": "Be bold." });
    await printedBy(directory, TSPC, flag);
    expect(read("dist/chat.agent.js")).toContain("Be bold.");
  },
);

test.each([[[]], [["--noEmit"]], [["--build"]]])(
  "--watch %j follows sources and prompt files",
  async (flags: string[]) => {
    const { directory, write, read } = tempProject(FILES);
    const watch = startNode(directory, TSPC, ...flags, "--watch", "--preserveWatchOutput");
    // The first build's own types may cause a second, so each step waits for the count that it should reach.
    const reportedAfter = async (files: Files, count: number) => {
      write(files);
      const printed = await watch.until(new RegExp(`Found ${count} error`));
      return reported(printed.slice(printed.lastIndexOf("Starting")));
    };
    await reportedAfter({}, 0);
    expect(await reportedAfter(MISTAKES, 3)).toEqual(expected(directory));
    await reportedAfter({ "src/ends.ts": FILES["src/ends.ts"], "src/greet.action.ts": action() }, 1);
    await reportedAfter({ "src/chat.prompt.md": "Be kind." }, 0);
    expect(read(".agboss/manifest.json")).toContain("Be kind.");
    if (flags.includes("--noEmit")) return;
    expect(read("dist/chat.agent.js")).toContain("Be kind.");
    expect(await printedBy(directory, "dist/main.js")).toBe("Hello, Ada");
  },
);
