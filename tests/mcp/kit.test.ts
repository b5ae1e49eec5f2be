import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Agent, start, Workflow } from "agboss";
import { check } from "agboss/compiler";
import { PlainTextDto, WorkflowStartTextDto } from "agboss/dto";
import { McpServer, McpServerClient, McpTool } from "agboss/mcp";
import { callTool, mcpServerStub, override, replyWith, testTool, testWith } from "agboss/testing";
import { seconds } from "agboss/units";
import { describe, expect, it } from "vitest";
import { CountDto, deferred, failureOf, never, TextFinish, TextStart } from "../runtime/components.js";
import { REPOSITORY, tempProject } from "../support/project.js";
import { ChildServer } from "./components.js";

const tools = { count_words: { input: PlainTextDto, output: CountDto } };

@McpServer({
  name: "words",
  transport: "stdio",
  command: "no-such-mcp-server",
  env: ["UNSET_WORDS_KEY"],
  tools,
})
export class WordsServer extends McpServerClient<typeof tools> {
  count(text: string) {
    return this.call("count_words", { text });
  }
}

@McpTool({
  server: WordsServer,
  name: "count-tool",
  description: "Counts words",
  input: PlainTextDto,
  output: CountDto,
  deps: [WordsServer],
})
export class Count {
  constructor(private readonly server: WordsServer) {}

  run({ text }: PlainTextDto) {
    return this.server.count(text);
  }
}

@Agent({ name: "words-agent", model: "test/chat", prompt: "Count.", tools: [Count] })
export class WordsAgent {}

@Workflow({
  name: "words-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(WordsAgent).toFinish(TextFinish)],
  mcp: [WordsServer],
})
export class Words {}

/** Has the scripted model call the tool with each text, and gives what it then read. */
async function resultsOf({ app, mockLlm }, ...texts: string[]) {
  const model = mockLlm(WordsAgent).thenReturn(
    ...texts.map((text) => callTool(Count, { text })),
    replyWith("Done."),
  );
  await app.execute(TextStart, { text: "Count" });
  return model.requests.at(-1).messages.flatMap((message) => (message.role === "tool" ? [message.text] : []));
}

describe("mcpOf", () => {
  const test = testWith(Words);

  test("scripts results, errors and functions, across a restart", async ({
    app,
    mockLlm,
    mcpOf,
    restart,
  }) => {
    mcpOf(WordsServer)
      .count_words.thenReturn({ count: 7 }, new Error("Too long"))
      .always(({ text }) => ({ count: text.length }));
    await restart();
    expect(await resultsOf({ app, mockLlm }, "a", "bb", "ccc")).toEqual([
      '{"count":7}',
      'Tool error: The MCP server "words" says that count_words failed: Too long',
      '{"count":3}',
    ]);
    expect(mcpOf(WordsServer).count_words.calls).toEqual([{ text: "a" }, { text: "bb" }, { text: "ccc" }]);
  });

  test("cancels a call at its tool's timeout", async ({ app, mockLlm, mcpOf, clock }) => {
    const called = deferred<AbortSignal>();
    mcpOf(WordsServer).count_words.always((_args, { signal }) => (called.resolve(signal), never()));
    const results = resultsOf({ app, mockLlm }, "a");
    const signal = await called.promise;
    expect(signal.aborted).toBe(false);
    await clock.advance(seconds(30));
    expect(signal.aborted).toBe(true);
    await results;
  });

  test("refuses what it cannot script", ({ mcpOf }) => {
    expect(() => mcpOf(Count)).toThrow("mcpOf takes an @McpServer class, and Count is not one.");
    expect(() => mcpOf(ChildServer)).toThrow("ChildServer is in no `mcp` of this app");
    expect(() => mcpOf(WordsServer).count_words.always("7")).toThrow(
      "takes a result, an Error or a function",
    );
  });

  // Each body passes; what fails the test is the kit, after it.
  test.fails("fails the test for a call without a script", async ({ app, mockLlm }) => {
    await resultsOf({ app, mockLlm }, "a").catch(() => undefined);
  });

  test.fails("fails the test for a result that does not fit", async ({ app, mockLlm, mcpOf }) => {
    mcpOf(WordsServer).count_words.always({ count: -1 });
    await resultsOf({ app, mockLlm }, "a").catch(() => undefined);
  });
});

describe("mcpServerStub", () => {
  const stub = mcpServerStub(WordsServer, { count_words: ({ text }) => ({ count: text.length - 1 }) });
  const overrides = [override(WordsServer, stub)];

  it("stands in for a constructor's argument, and validates both ways", async () => {
    expect(await new Count(stub).run({ text: "abc" })).toEqual({ count: 2 });
    expect((await failureOf(stub.call("count_words", {}))).code).toBe("dto.invalid");
    expect((await failureOf(stub.count(""))).message).toMatch(
      /count_words of WordsServer .* does not fit: CountDto/,
    );
    expect((await failureOf(mcpServerStub(WordsServer).count("a"))).code).toBe("test.unscripted");
    expect((await failureOf(new WordsServer().count("a"))).message).toContain("uses mcpServerStub");
  });

  it("serves testTool, which starts a server only if asked to", async () => {
    expect(await testTool(Count, { overrides }).run({ text: "abc" })).toEqual({ count: 2 });
    expect((await failureOf(testTool(Count).run({ text: "a" }))).message).toMatch(
      /has no script.*mcpServerStub\(WordsServer/,
    );
    expect((await failureOf(testTool(Count, { realMcp: [WordsServer] }))).code).toBe("mcp.unset-variable");
  });

  testWith(Words, { overrides })("serves testWith", async ({ app, mockLlm }) => {
    expect(await resultsOf({ app, mockLlm }, "abc")).toEqual(['{"count":2}']);
  });

  it("refuses a tool or a server that it is not for", async () => {
    expect(() => mcpServerStub(WordsServer, { count: {} })).toThrow("which are: count_words.");
    expect(() => override(ChildServer, stub)).toThrow("a stub of WordsServer");
    expect((await failureOf(testTool(Count, { overrides, realMcp: [WordsServer] }))).message).toContain(
      "Keep one",
    );
  });
});

it("types calls, stubs and scripts by the DTOs", () => {
  const project = tempProject({
    "src/typed.ts": `
      import { Integer, PlainTextDto } from "agboss/dto";
      import { McpServer, McpServerClient } from "agboss/mcp";
      import { mcpServerStub, override, type WorkflowFixtures } from "agboss/testing";

      export class Count { @Integer() count!: number; }
      const tools = { count_words: { input: PlainTextDto, output: Count } };

      @McpServer({ name: "words", transport: "stdio", command: "words", tools })
      export class Words extends McpServerClient<typeof tools> {}

      export async function use({ mcpOf }: WorkflowFixtures): Promise<number> {
        const stub = mcpServerStub(Words, { count_words: async ({ text }) => ({ count: text.length }) });
        override(Words, stub);
        mcpOf(Words).count_words.thenReturn({ count: 1 }, new Error(), ({ text }) => ({ count: text.length }));
        // @ts-expect-error There is no such tool.
        await stub.call("count", { text: "" });
        // @ts-expect-error The text is missing.
        await stub.call("count_words", {});
        // @ts-expect-error The count is a number.
        mcpServerStub(Words, { count_words: () => ({ count: "1" }) });
        // @ts-expect-error The input has no count.
        mcpOf(Words).count_words.calls[0].count;
        return (await stub.call("count_words", { text: "" })).count;
      }`,
  });
  symlinkSync(join(REPOSITORY, "node_modules/vitest"), project.path("node_modules/vitest"), "junction");
  expect(check({ project: project.directory }).diagnostics).toEqual([]);
});
