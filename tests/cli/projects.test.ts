import { cpSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { greetingWorkflow } from "../support/greeting.js";
import { REPOSITORY, tempProject } from "../support/project.js";
import { agboss } from "./agboss.js";

const application = (name: string, workflow: string) => `
  @Application({ name: "${name.toLowerCase()}", version: "1.0.0", workflows: [${workflow}] })
  export class ${name}Application {}`;

describe("run finds what to run", () => {
  it("among several applications, by --app", async () => {
    const { directory: cwd } = tempProject({
      "src/greet.ts": greetingWorkflow(),
      "src/wave.ts": greetingWorkflow("Wave", "`o/ ${person.value.name}`"),
      "src/apps.ts": `import { Application } from "agboss";
        import { GreetWorkflow } from "./greet.js";
        import { WaveWorkflow } from "./wave.js";
        ${application("Front", "GreetWorkflow")} ${application("Back", "WaveWorkflow")}`,
    });
    const run = (...args: string[]) => agboss({ cwd }, "run", "wave-workflow-start", ...args);
    const refused = (message: RegExp) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });

    expect(await run()).toEqual(refused(/cli\.choose-app.*\n.*`--app (back|front)` or `--app (back|front)`/));
    expect((await run("--app", "back")).stdout).toContain("o/ world");
    expect((await run("--app", "wave-workflow")).stdout).toContain("o/ world");
    expect(await run("--app", "front")).toEqual(
      refused(
        /no start "wave-workflow-start" in front: it begins wave-workflow, .* not list.*\n.*`--app wave-workflow`/,
      ),
    );
    expect(await run("--app", "bak")).toEqual(refused(/Did you mean "back"\?/));
  });

  it("in CommonJS output, from a default export", async () => {
    const { directory: cwd } = tempProject({
      "package.json": { name: "app" },
      "src/greet.ts": greetingWorkflow(),
      "src/wave.ts": greetingWorkflow("Wave", "`o/ ${person.value.name}`").replace(
        "export class WaveWorkflow ",
        "export default class WaveWorkflow ",
      ),
    });
    expect((await agboss({ cwd }, "run", "greet-workflow-start")).stdout).toContain("Hello, world!");
    expect((await agboss({ cwd }, "run", "wave-workflow-start")).stdout).toContain("o/ world");
  });

  it("with the project's own copy of the runtime", async () => {
    const project = tempProject({
      "src/greet.ts": greetingWorkflow()
        .replace("import { start,", "import { Clock, start,")
        .replace('description: "Greets",', "$& deps: [Clock],")
        .replace("  execute(", "  constructor(private readonly clock: Clock) {}\n$&")
        .replace(/text: `.*`/, "text: `${person.value.name}: ${this.clock instanceof Clock}`"),
    });
    const copy = project.path("node_modules/agboss");
    rmSync(copy);
    for (const name of ["dist", "package.json"])
      cpSync(join(REPOSITORY, name), join(copy, name), { recursive: true });
    symlinkSync(join(REPOSITORY, "node_modules"), join(copy, "node_modules"), "junction");

    expect((await agboss({ cwd: project.directory }, "run", "greet-workflow-start")).stdout).toContain(
      "world: true",
    );
  });

  it("or says that there is nothing", async () => {
    const { directory: cwd } = tempProject({ "src/empty.ts": "export {};" });
    expect(await agboss({ cwd }, "run", "any")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("[cli.no-workflow]"),
    });
  });
});

it("keeps runs in the application's own store, and gives it its tenant and execution values", async () => {
  const project = tempProject({
    "src/greet.ts": greetingWorkflow(),
    "src/app.ts": `import { Application, ExecutionContext, TenantContext } from "agboss";
      import { Text } from "agboss/dto";
      import { provideSqlite } from "agboss/sqlite";
      import { GreetWorkflow } from "./greet.js";
      export class Shop extends TenantContext { @Text() plan!: string; }
      export class Visit extends ExecutionContext { @Text() locale!: string; }
      @Application({
        name: "own", version: "1.0.0", workflows: [GreetWorkflow], tenantContext: Shop, executionContext: Visit,
        providers: [provideSqlite({ path: "data/own.db" })],
      })
      export class OwnApplication {}`,
  });
  const cli = (...args: string[]) => agboss({ cwd: project.directory }, ...args);
  const run = ["run", "greet-workflow-start", "--tenant", '{"tenantId":"a","plan":"free"}'];

  expect((await cli(...run)).stderr).toMatch(/dto\.invalid.*locale/);
  expect((await cli(...run, "--execution", '{"locale":"nb"}')).status).toBe(0);
  expect((await cli("runs", "--tenant", "a")).stdout).toContain("finished");
  expect(["agboss.db", "data/own.db"].map((name) => existsSync(project.path(name)))).toEqual([false, true]);
});

it("continues a stored run in its own workflow, where there is no application", async () => {
  const failing = (name: string) =>
    greetingWorkflow(name, `(process.env.DOWN ? fail() : "${name} " + person.value.name)`) +
    `declare const process: { env: { DOWN?: string } };
    function fail(): never { throw new Error("down"); }`;
  const { directory: cwd } = tempProject({
    "src/greet.ts": failing("Greet"),
    "src/wave.ts": failing("Wave"),
  });
  for (const name of ["Greet", "Wave"]) {
    const failed = await agboss({ cwd, env: { DOWN: "1" } }, "run", `${name}WorkflowStart`, "--json");
    const { retry } = JSON.parse(failed.stdout).error;
    expect((await agboss({ cwd }, ...retry.split(" ").slice(1))).stdout).toContain(`result: ${name} world`);
  }
});
