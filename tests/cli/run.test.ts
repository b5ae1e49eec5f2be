import { truncateSync } from "node:fs";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { sharedProject } from "../support/project.js";
import { agboss, type Invocation } from "./agboss.js";

const SOURCE = `import { Action, Agent, type InputOf, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

declare const console: { log(text: string): void };
declare const process: { env: Record<string, string | undefined> };
declare function setInterval(callback: () => void, milliseconds: number): void;

const { FAIL_IN, GREETING } = process.env;
if (FAIL_IN === "module") throw new Error("no configuration");

@WorkflowStart({ name: "do-workflow-start", description: "An order", input: WorkflowStartTextDto })
export class DoWorkflowStart {}

@WorkflowStart({ name: "ask-workflow-start", description: "A question", input: WorkflowStartTextDto })
export class AskWorkflowStart {}

@Action({ name: "do-action", description: "Obeys", input: { order: WorkflowStartTextDto }, output: WorkflowFinishTextDto })
export class DoAction {
  async execute({ order: { value: { text } } }: InputOf<DoAction>) {
    if (text === "throw") throw new Error("out of \\u001b[31mstock", { cause: new Error("the shelf is empty") });
    if (text === "drop") void Promise.reject(new Error("nobody waits"));
    if (text === "linger") setInterval(() => undefined, 1000);
    if (text === "linger") console.log("busy");
    return { text: text === "greet" ? String(GREETING) : text };
  }

  async onDestroy() {
    if (FAIL_IN === "close") throw new Error("still busy");
    if (FAIL_IN === "waiting") await new Promise(() => undefined);
  }
}

@Agent({ name: "ask-agent", description: "Answers", prompt: "Answer.", model: "scripted", price: { inputPerMillion: 1, outputPerMillion: 2 } })
export class AskAgent {}

@WorkflowFinish({ name: "done-workflow-finish", description: "The answer", output: WorkflowFinishTextDto })
export class DoneWorkflowFinish {}

@Workflow({
  name: "do-workflow",
  version: "1.0.0",
  flow: [
    start(DoWorkflowStart).returns(WorkflowStartTextDto).toAction(DoAction).returns(WorkflowFinishTextDto).toFinish(DoneWorkflowFinish),
    start(AskWorkflowStart).returns(WorkflowStartTextDto).toAgent(AskAgent).toFinish(DoneWorkflowFinish),
  ],
})
export class DoWorkflow {}
`;

const project = sharedProject({ "src/do.ts": SOURCE });
const cwd = project.directory;
afterAll(project.remove);
beforeAll(async () => {
  expect(await agboss({ cwd }, "build")).toMatchObject({ status: 0, stdout: "" });
});

const PATH = "do-workflow-start → do-action → done-workflow-finish";
const order = (text: string) => ["--input", JSON.stringify({ text })];
const run = (invocation: Partial<Invocation>, ...args: string[]) =>
  agboss({ cwd, ...invocation }, "run", "do-workflow-start", ...args);
const failed = (status: number, message: string) => ({
  status,
  stdout: "",
  stderr: expect.stringContaining(message),
});
const utf16 = (text: string) => Buffer.from(text, "utf16le");

describe("a result", () => {
  it("is printed after its path, with control characters made harmless", async () => {
    expect(await run({}, ...order("a\u001b[2J\u009b\rb\nc"))).toEqual({
      status: 0,
      stdout: `path: ${PATH}\nresult: a\\u001b[2J\\u009b\\u000db\nc\n`,
      stderr: "",
    });
  });

  it("is all that --json prints, though the project logs and leaves a timer running", async () => {
    const { status, stdout, stderr } = await run({}, ...order("linger"), "--json", "--thread", "t-1");
    expect([status, stderr]).toEqual([0, "busy\n"]);
    expect(JSON.parse(stdout)).toMatchObject({
      status: "finished",
      thread: "t-1",
      path: PATH.split(" → "),
      output: { text: "linger" },
    });
  });

  it("arrives whole through a pipe, and unchanged as JSON", async () => {
    const text = "\u009b\u202e long".repeat(100_000);
    const { stdout } = await run({ stdin: JSON.stringify({ text }) }, "--input", "-", "--json");
    expect(JSON.parse(stdout).output.text === text).toBe(true);
    expect(stdout.includes("\u009b")).toBe(false);
  });

  it("comes with the spend, when a scripted model was called", async () => {
    const scripted = new LLMock({ port: 0, host: "127.0.0.1" });
    scripted.on(
      { userMessage: "Why?" },
      { content: "Because.", usage: { prompt_tokens: 1000, completion_tokens: 50 } },
    );
    await scripted.start();
    onTestFinished(() => scripted.stop());
    const env = { AGBOSS_MODEL_URL: `${scripted.url}/v1` };
    const { stdout } = await agboss({ cwd, env }, "run", "ask-workflow-start", ...order("Why?"));
    expect(stdout).toContain("result: Because.\nspend: 1 model call, 1000 tokens in, 50 out, $0.0011\n");
  });
});

describe("input", () => {
  const json = '{\r\n  "text": "crème 🍮"\r\n}\r\n';

  it.each([
    ["UTF-8", Buffer.from(json)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${json}`)],
    ["UTF-16LE", utf16(`\uFEFF${json}`)],
    ["UTF-16BE", utf16(`\uFEFF${json}`).swap16()],
  ])("is read from a file in %s, by a path from the working directory", async (_encoding, bytes) => {
    project.write({ "data/my ordér.json": bytes });
    const { stdout } = await run({ cwd: project.path("data") }, "-p", "..", "--input", "@my ordér.json");
    expect(stdout).toContain("result: crème 🍮\n");
  });

  it.each([
    ["Latin-1", Buffer.from('{"text":"crème"}', "latin1"), "is not UTF-8"],
    ["UTF-16 without a BOM", utf16('{"text":"a"}'), "is not UTF-8"],
    ["nothing", "", "is empty"],
    ["a trailing comma", '{\r\n  "text": "a",\r\n}', "line 3, column 1: expected a name"],
    ["a bare word", '{\n  "text": secret\n}', "line 2, column 11"],
    ["two values", '{"text":"a"}\n{"text":"b"}', "line 2, column 1: more follows"],
    ["endless nesting", "[".repeat(200_000), "nested too deeply"],
    ["a wrong field", '{"text":1}', "[dto.invalid] WorkflowStartTextDto is invalid: text:"],
    ["null", "null", "[dto.invalid]"],
  ])("is refused if it is %s", async (_what, stdin, message) => {
    const result = await run({ stdin }, "--input", "-");
    expect(result).toEqual(failed(1, message));
    expect(result.stderr).not.toMatch(/secret|^\s+at /m);
  });

  it("is refused above 32 MB, without reading the rest", async () => {
    project.write({ "huge.json": "" });
    // Too large for one buffer, and sparse, so it takes no room.
    truncateSync(project.path("huge.json"), 5 * 2 ** 30);
    expect(await run({}, "--input", "@huge.json")).toEqual(failed(1, "larger than 32 MB"));
  });

  it.each([
    [[], '"do-workflow-start" needs input: text.'],
    [["--input", "{text:1}"], "line 1, column 2"],
    [["--input", "package.json"], "write `--input @package.json`"],
    [["--input", "@gone.json"], '"gone.json" cannot be read: no such file'],
    [["--input", "@src"], '"src" cannot be read'],
  ])("given as %j is wrong usage", async (args, message) => {
    expect(await run({}, ...args)).toEqual(failed(2, message));
  });
});

describe(".env", () => {
  it("is loaded before the project's code, and yields to real variables", async () => {
    onTestFinished(() => project.write({ ".env": undefined }));
    const text = '\uFEFFGREETING="grüß # dich"\r\n# A comment\r\nOTHER=1\r\n';
    for (const bytes of [Buffer.from(text), utf16(text)]) {
      project.write({ ".env": bytes });
      expect((await run({ cwd: project.path("src") }, ...order("greet"))).stdout).toContain(
        "result: grüß # dich\n",
      );
    }
    expect((await run({ env: { GREETING: "real" } }, ...order("greet"))).stdout).toContain("result: real\n");
  });

  it.each([
    ["A=1\n  \nGREETING=hi\n", "hi"],
    ["A=1\n  # A comment\nGREETING=hi # Another\n# GREETING=no", "hi"],
    ["GREETING=first\nEMPTY= \n  export GREETING = 'a=b'", "a=b"],
    ['GREETING="two\r\n# lines"\r\n', "two\n# lines"],
  ])("is read from %j", async (text, greeting) => {
    onTestFinished(() => project.write({ ".env": undefined }));
    project.write({ ".env": text });
    expect((await run({}, ...order("greet"))).stdout).toBe(`path: ${PATH}\nresult: ${greeting}\n`);
  });
});

describe("a failure", () => {
  it("of a handler shows its causes and its place in the source, and no stack", async () => {
    const { status, stdout, stderr } = await run({}, ...order("throw"));
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr.split("\n")).toEqual([
      expect.stringMatching(/^error \[step\.action\] .*out of \\u001b\[31mstock$/),
      "  cause: the shelf is empty",
      expect.stringMatching(/^ {2}thrown at: src\/do\.ts:20:\d+$/),
      "  path: do-workflow-start → do-action",
      expect.stringMatching(/^ {2}retry: agboss runs retry [\w-]+$/),
      "",
    ]);
  });

  it("is an object under --json", async () => {
    const thrown = await run({}, ...order("throw"), "--json");
    expect(thrown.status).toBe(1);
    expect(JSON.parse(thrown.stdout).error).toMatchObject({
      code: "step.action",
      node: "do-action",
      causes: ["out of \u001b[31mstock", "the shelf is empty"],
      path: ["do-workflow-start", "do-action"],
    });
    const invalid = await run({}, "--input", "{}", "--json");
    expect(JSON.parse(invalid.stdout).error).toMatchObject({
      code: "dto.invalid",
      issues: [{ path: "text" }],
    });
  });

  it("to find the start lists the starts and the closest", async () => {
    expect(await agboss({ cwd }, "run", "do-worklow-start")).toEqual(
      failed(2, 'Did you mean "do-workflow-start"? Choose from: ask-workflow-start or do-workflow-start.'),
    );
  });

  it("of a module as it loads is located", async () => {
    expect(await run({ env: { FAIL_IN: "module" } }, ...order("a"))).toEqual(
      failed(1, "cause: no configuration\n  thrown at: src/do.ts:9:"),
    );
  });

  it.each([
    ["a hook that throws", { FAIL_IN: "close" }, "a", "[di.hook-failed]"],
    ["a hook that never ends", { FAIL_IN: "waiting" }, "a", "[cli.stalled]"],
    ["a promise that nothing awaits", {}, "drop", "cause: nobody waits"],
  ])("of %s, after the run, loses no result", async (_what, env, text, message) => {
    const { status, stdout, stderr } = await run({ env }, ...order(text), "--json");
    expect([status, JSON.parse(stdout).status]).toEqual([1, "finished"]);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
