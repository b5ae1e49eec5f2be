import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { greetingWorkflow } from "../support/greeting.js";
import { tempProject, TSCONFIG } from "../support/project.js";
import { agboss, WITHOUT_TYPESCRIPT } from "./agboss.js";

describe("build and check", () => {
  it("keep stdout for the result, and only build writes", async () => {
    const project = tempProject({
      "tsconfig.json": { ...TSCONFIG, include: ["src"] },
      "src/greet.ts": greetingWorkflow(),
    });
    const checked = await agboss({ cwd: project.directory }, "check");
    expect(checked).toEqual({ status: 0, stdout: "", stderr: expect.stringMatching(/^note: .*include/) });
    expect(existsSync(project.path(".agboss"))).toBe(false);

    const built = await agboss({ cwd: project.path("src") }, "build", "--json");
    expect([built.status, JSON.parse(built.stdout)]).toEqual([0, { diagnostics: [] }]);
    expect(existsSync(project.path("dist/greet.js"))).toBe(true);
  });

  it("print each diagnostic with its frame, related places and fix", async () => {
    const padding = "x".repeat(5000);
    const project = tempProject({
      "src/greet.ts": greetingWorkflow().replace('"greet-action"', '"greeter"'),
      "src/frames.ts": [
        '\uFEFFexport const\t名前 = "é", wide: number = "";',
        `export const a = "${padding}", long: number = "${padding}";`,
        "export const control: number = '\u001b[2J';",
        "export const nested: { size: number } = { size: true };",
      ].join("\r\n"),
    });
    const { status, stdout, stderr } = await agboss({ cwd: project.path("src") }, "check");
    expect([status, stderr]).toEqual([1, "Found 5 errors.\n"]);
    expect(stdout).toContain(
      [
        "frames.ts:1:24 - error [TS2322] Type 'string' is not assignable to type 'number'.",
        "",
        '  1 | export const  名前 = "é", wide: number = "";',
        "    |                           ~~~~",
      ].join("\n"),
    );
    expect(stdout).toContain(
      `  2 | …${"x".repeat(27)}", long: number = "${"x".repeat(18)}…\n    | ${" ".repeat(31)}~~~~\n`,
    );
    expect(stdout).toContain("control: number = '\\u001b[2J';");
    expect(stdout).toContain("\n  frames.ts:4:24 - The expected type comes from property 'size'");
    expect(stdout).toMatch(/^greet\.ts:13:17 - error \[name\.kind-suffix\] .*\n\n.*\n.*~{9}\n\n {2}fix: /m);

    const json = await agboss({ cwd: project.directory }, "build", "--json", "-p", "tsconfig.json");
    expect(json.status).toBe(1);
    expect(JSON.parse(json.stdout).diagnostics).toContainEqual(
      expect.objectContaining({
        code: "name.kind-suffix",
        severity: "error",
        file: "src/greet.ts",
        line: 13,
        column: 17,
      }),
    );
  });

  it("say when there is no project", async () => {
    const { directory } = tempProject({});
    const { status, stdout } = await agboss({ cwd: directory }, "build", "--project", "nowhere");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^nowhere\/tsconfig\.json:1:1 - error \[config\.missing-tsconfig\]/);
  });

  it("name a file that cannot be written, without a stack", async () => {
    const { directory } = tempProject({ "src/greet.ts": greetingWorkflow(), dist: "a file in the way" });
    const { status, stdout, stderr } = await agboss({ cwd: directory }, "build");
    expect(status).toBe(1);
    expect(stdout + stderr).toContain("dist");
    expect(stdout + stderr).not.toMatch(/^\s+at /m);

    const json = await agboss({ cwd: directory }, "run", "greet-workflow-start", "--json");
    expect(json.status).toBe(1);
    expect(JSON.parse(json.stdout).error.code).not.toBe("run.internal");
  });
});

describe("a command that needs a build", () => {
  it("builds only after a change, and never falls back on an older build", async () => {
    const project = tempProject({ "src/greet.ts": greetingWorkflow() });
    const cwd = project.directory;
    const run = (env = {}, ...more: string[]) => agboss({ cwd, env }, "run", "greet-workflow-start", ...more);

    // The first exit code also shows that the detector of TypeScript works.
    expect(await run(WITHOUT_TYPESCRIPT)).toMatchObject({ status: 99, stderr: "Building…\n" });
    expect(await run(WITHOUT_TYPESCRIPT)).toEqual({
      status: 0,
      stdout: "path: greet-workflow-start → greet-action → greet-workflow-finish\nresult: Hello, world!\n",
      stderr: "",
    });

    project.write({ "src/greet.ts": greetingWorkflow("Greet", "person.value.name.length") });
    const broken = await run({}, "--json");
    expect(broken).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("src/greet.ts:16:14 - error [TS2322]"),
    });
    expect(JSON.parse(broken.stdout).error).toMatchObject({
      code: "cli.build-failed",
      diagnostics: [{ code: "TS2322" }],
    });

    project.write({ "src/greet.ts": greetingWorkflow("Greet", "`Bye, ${person.value.name}!`") });
    expect((await run()).stdout).toContain("Bye, world!");
  });
});
