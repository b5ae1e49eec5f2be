import {
  Agent,
  Application,
  chain,
  ExecutionContext,
  InjectionToken,
  provide,
  Rag,
  RagMode,
  Workflow,
  WorkflowPause,
  WorkflowSettings,
  WorkflowStart,
} from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { type FtsOptions, SqliteFtsConnector } from "agboss/rag";
import { callTool, override, passages, replyWith, testWith } from "agboss/testing";
import { seconds, usd } from "agboss/units";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { CountDto, deferred, failureOf, never, TextFinish, TextStart } from "../runtime/components.js";
import { sharedProject } from "../support/project.js";

export const FILES = new InjectionToken<FtsOptions>("FILES");

@Rag({ name: "faq-rag", description: "Shipping and returns", topK: 2, timeout: seconds(5), deps: [FILES] })
export class FaqRag extends SqliteFtsConnector {}

@Rag({ name: "wiki", description: "The wiki", topK: 1, deps: [ExecutionContext] })
export class WikiRag {
  constructor(private readonly executionContext: ExecutionContext) {}

  retrieve(query: string) {
    return {
      results: query === "tenant" ? [{ text: this.executionContext.tenant.tenantId, source: "w" }] : [],
    };
  }
}

@WorkflowPause({ name: "count-pause", description: "Asks for a count", input: CountDto, output: CountDto })
export class CountPause {}

@Agent({
  name: "reader-agent",
  model: "m",
  prompt: "Read.",
  tools: [CountPause],
  rag: [
    { use: FaqRag, mode: RagMode.Context },
    { use: WikiRag, mode: RagMode.Context },
  ],
})
export class ReaderAgent {}

@Agent({ name: "searcher-agent", model: "m", prompt: "Search.", rag: [{ use: FaqRag, mode: RagMode.Tool }] })
export class SearcherAgent {}

@WorkflowStart({ name: "search-workflow-start", input: WorkflowStartTextDto })
export class SearchStart {}

@Workflow({
  name: "library",
  version: "1",
  flow: [chain(TextStart, ReaderAgent, TextFinish), chain(SearchStart, SearcherAgent, TextFinish)],
})
export class Library {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(1) } })
      .build();
  }
}

@Application({
  name: "library-app",
  version: "1",
  workflows: [Library],
  providers: [provide(FILES, { folder: "unused", dbFile: "unused.db" })],
})
export class LibraryApp {}

const files = sharedProject({ "faq/returns.md": "Returns are free.", "faq/post.md": "Parcels take a day." });
afterAll(files.remove);
const test = testWith(LibraryApp, {
  overrides: [override(FILES, { folder: files.path("faq"), dbFile: files.path("faq.db") })],
});

const search = callTool(FaqRag, { query: "returns" });
const lastText = ({ requests }) => requests.at(-1).messages.at(-1).text;

function warnings() {
  const spy = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  onTestFinished(() => spy.mockRestore());
  return spy.mock.calls;
}

test("the hits for the input are appended to it, once for all of a resumed visit", async ({
  app,
  mockLlm,
  mockOf,
  restart,
}) => {
  const model = mockLlm(ReaderAgent).thenReturn(callTool(CountPause, { count: 1 }), replyWith("Free"));
  const { thread } = await app.execute(TextStart, { text: "Can I return it?" });
  expect(mockOf(FaqRag).retrieve).toHaveBeenCalledExactlyOnceWith("Can I return it?", {
    topK: 2,
    signal: expect.any(AbortSignal),
  });
  await restart();
  await app.resume(thread, { answer: { count: 2 } });

  expect(mockOf(FaqRag).retrieve).not.toHaveBeenCalled();
  expect(model.requests).toHaveLength(2);
  for (const { messages, tools } of model.requests) {
    expect(messages[0]?.text).toMatch(/^Read\.\n\n.*\[source\]/);
    expect(messages[1]?.text).toBe(
      "Can I return it?\n\nKnowledge (faq-rag):\n[returns.md] Returns are free.",
    );
    expect(tools.map(({ name }) => name)).toEqual(["count-pause"]);
  }
});

test("a connector reads the run's context", async ({ app, mockLlm }) => {
  const model = mockLlm(ReaderAgent).always(replyWith("Hi"));
  await app.execute(TextStart, { text: "tenant" }, { tenant: "acme" });
  expect(lastText(model)).toBe("tenant\n\nKnowledge (wiki):\n[w] acme");
});

test("an agent goes on when a search fails or is late, with one warning", async ({
  app,
  mockLlm,
  mockOf,
  clock,
}) => {
  const given = warnings();
  const model = mockLlm(ReaderAgent).always(replyWith("Hi"));
  const began = deferred<AbortSignal | undefined>();
  mockOf(FaqRag)
    .retrieve.mockImplementationOnce((_query, { signal }) => (began.resolve(signal), never()))
    .mockRejectedValueOnce(new Error("Down"));

  const late = app.execute(TextStart, { text: "returns" });
  const signal = await began.promise;
  await clock.advance(seconds(5));
  await late;
  await app.execute(TextStart, { text: "returns" });

  expect(signal?.aborted).toBe(true);
  expect(model.requests.map(({ messages }) => messages.at(-1)?.text)).toEqual(["returns", "returns"]);
  expect(given).toEqual([[expect.stringMatching(/"faq-rag" failed.*timed out after 5 s/), "AgbossWarning"]]);
});

test("a model searches through a tool, with a tool's events", async ({ app, mockLlm }) => {
  const model = mockLlm(SearcherAgent).thenReturn(search, replyWith("Free [returns.md]"));
  const events = [];
  for await (const event of app.stream(SearchStart, { text: "Hello" })) events.push(event);

  const result = { results: [{ text: "Returns are free.", source: "returns.md", score: 1 }] };
  expect(model.requests[0]).toMatchObject({
    messages: [{ text: expect.stringContaining("[source]") }, { text: "Hello" }],
    tools: [
      { name: "search-faq-tool", description: "Shipping and returns", parameters: { required: ["query"] } },
    ],
  });
  expect(model).toHaveCalledTools([FaqRag]);
  expect(JSON.parse(lastText(model))).toEqual(result);
  expect(events.filter(({ type }) => type.startsWith("tool-"))).toMatchObject([
    { tool: "search-faq-tool", args: { query: "returns" } },
    { result },
  ]);
});

test("what goes wrong in a search is a tool error", async ({ app, mockLlm, mockOf }) => {
  mockOf(FaqRag)
    .retrieve.mockRejectedValueOnce(new Error("Down"))
    .mockResolvedValueOnce({ results: [{ text: "a", source: "b", score: 7 }], costUsd: 0.25 })
    .mockResolvedValueOnce({ results: [], costUsd: NaN })
    .mockResolvedValueOnce(undefined as never);
  const model = mockLlm(SearcherAgent).thenReturn(
    [search, search, search, search, callTool(FaqRag)],
    replyWith("No"),
  );
  const { spend } = await app.execute(SearchStart, { text: "Hello" });

  expect(model.requests[1]?.messages.slice(-5).map(({ text }) => text)).toEqual([
    "Tool error: Down",
    expect.stringMatching(/^Tool error: invalid output: results.*score: must be 1 or less/),
    "Tool error: invalid output: costUsd: must be a number, 0 or more",
    expect.stringMatching(/^Tool error: invalid output: results/),
    expect.stringMatching(/^Tool error: invalid input: query/),
  ]);
  expect(spend.totalUsd).toBe(0.25);
});

test("results are cut to topK, and their cost is spend under the run's limit", async ({
  app,
  mockLlm,
  mockOf,
}) => {
  mockOf(FaqRag).retrieve.mockImplementation(passages({ "a.md": ["1", "2"], "b.md": "3" }, usd(0.5)));
  const reader = mockLlm(ReaderAgent).always(replyWith("Hi"));
  const { spend } = await app.execute(TextStart, { text: "Hello" });
  expect(lastText(reader)).toBe("Hello\n\nKnowledge (faq-rag):\n[a.md] 1\n\n[a.md] 2");
  expect(spend).toMatchObject({ byCaller: { "rag:faq-rag": 0.5 }, byCategory: { retrieval: 0.5 } });

  mockLlm(SearcherAgent).thenReturn(search, search);
  expect(await failureOf(app.execute(SearchStart, { text: "Hello" }))).toMatchObject({
    name: "BudgetExceededError",
    spend: { totalUsd: 1 },
  });
});

test("an app lists and indexes its knowledge bases", async ({ app, mockOf }) => {
  const { knowledge } = app;
  expect(knowledge.list()).toMatchObject([
    { name: "faq-rag", hasIndex: true },
    { name: "wiki", hasIndex: false },
  ]);
  const onProgress = vi.fn();
  expect(await knowledge.index({ onProgress })).toMatchObject([{ name: "faq-rag", documents: 2 }]);
  expect(onProgress).toHaveBeenLastCalledWith({ name: "faq-rag", done: 2, total: 2 });

  await expect(knowledge.index({ name: "wiki" })).rejects.toMatchObject({ code: "rag.no-index" });
  await expect(knowledge.index({ name: "fak" })).rejects.toThrow("Those in use: faq-rag, wiki.");
  mockOf(FaqRag).index.mockResolvedValueOnce({ documents: 1 } as never);
  await expect(knowledge.index()).rejects.toMatchObject({ code: "rag.index-failed" });
  await app.close();
  await expect(knowledge.index()).rejects.toMatchObject({ code: "app.stopping" });
});
