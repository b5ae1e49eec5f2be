import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { callTool, replyWith, routeTo, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { afterAll, afterEach, describe, expect, vi } from "vitest";
import { BookInterviewAction } from "./actions/book-interview.action.js";
import { CoachAgent } from "./agents/coach.agent.js";
import { PlainWriterAgent } from "./agents/plain-writer.agent.js";
import { ScoutAgent } from "./agents/scout.agent.js";
import { WarmWriterAgent } from "./agents/warm-writer.agent.js";
import { SaveReplyInterpreter } from "./channels/save.reply-interpreter.js";
import { SearchCompaction } from "./compactions/search.compaction.js";
import { HonestyGuardrail } from "./guardrails/honesty.output-guardrail.js";
import { TopicGuardrail } from "./guardrails/topic.input-guardrail.js";
import { inProject } from "./helpers/paths.helper.js";
import { JobScoutApplication } from "./job-scout.application.js";
import { SavePosting } from "./mcp/save-posting.mcp.js";
import { ShortlistServer } from "./mcp/shortlist.server.js";
import { ConsentPause } from "./pauses/consent.pause.js";
import { PostingsRag } from "./rag/postings.rag.js";
import { MainRouter } from "./routers/main.router.js";
import { EmployerService } from "./services/employer.service.js";
import { PostingsRepository } from "./services/postings.repository.js";
import { ReadPosting } from "./tools/read-posting.tool.js";
import { ChatWorkflowFinish } from "./workflow-finishes/chat.workflow-finish.js";
import { DraftWorkflowFinish } from "./workflow-finishes/draft.workflow-finish.js";
import { RefusalWorkflowFinish } from "./workflow-finishes/refusal.workflow-finish.js";
import { SentWorkflowFinish } from "./workflow-finishes/sent.workflow-finish.js";
import { ApplyWorkflowStart } from "./workflow-starts/apply.workflow-start.js";
import { ChatWorkflowStart } from "./workflow-starts/chat.workflow-start.js";

// Every model is scripted. The index and the MCP server are real, and write only to this folder.
const folder = mkdtempSync(join(tmpdir(), "job scout "));
const shortlist = join(folder, "shortlist");
mkdirSync(shortlist);
vi.stubEnv("SHORTLIST_FOLDER", shortlist);
afterAll(() => rmSync(folder, { recursive: true }));

const options = {
  env: "prod",
  processEnv: {
    POSTINGS_FOLDER: inProject("postings"),
    INDEX_FILE: join(folder, "postings.db"),
    PSEUDONYM_KEY: "a key for these tests only",
  },
};
const test = testWith(JobScoutApplication, options);
const testWithServer = testWith(JobScoutApplication, { ...options, realMcp: [ShortlistServer] });
const testCheaply = testWith(JobScoutApplication, { ...options, profile: "cheap" });

const log = vi.spyOn(console, "error").mockImplementation(() => {});
afterEach(() => log.mockClear());

function chatWith(agent, mockLlm) {
  mockLlm(TopicGuardrail).always(replyWith(false));
  mockLlm(HonestyGuardrail).always(replyWith(false));
  mockLlm(MainRouter).always(routeTo(agent));
  return mockLlm(agent);
}

const lastRequestOf = (script) => JSON.stringify(script.requests.at(-1));

describe("the scout", () => {
  testWithServer("saves what it found a turn earlier, once the user agrees", async ({ app, mockLlm }) => {
    const scout = chatWith(ScoutAgent, mockLlm);
    scout.thenReturn(
      callTool(PostingsRag, { query: "Kubernetes" }),
      replyWith("One fits [site-reliability-engineer.md]."),
      callTool(SavePosting, { postingId: "site-reliability-engineer" }),
      replyWith("Saved."),
    );
    mockLlm(SaveReplyInterpreter).thenReturn(replyWith(true));

    const { thread } = await app.execute(ChatWorkflowStart, { text: "Any Kubernetes jobs?" });
    const paused = await app.execute(ChatWorkflowStart, { text: "Save it." }, { thread });

    expect(lastRequestOf(scout)).toContain("Helsinki");
    expect(paused).toHavePausedAt(SavePosting, { postingId: "site-reliability-engineer" });
    expect(log).toHaveBeenCalledWith(expect.stringContaining("add site-reliability-engineer to"));
    expect(readdirSync(shortlist)).toEqual([]);

    const result = await app.resume(thread, { reply: "Go ahead" });

    expect(result).toFinishWith(ChatWorkflowFinish, { text: "Saved." });
    expect(readFileSync(join(shortlist, "site-reliability-engineer.md"), "utf8")).toContain("Helsinki");
  });

  test("is sent back when it cites a posting that does not exist", async ({ app, mockLlm }) => {
    const scout = chatWith(ScoutAgent, mockLlm);
    scout.thenReturn(replyWith("Try [astronaut.md]."), replyWith("Nothing fits."));

    const result = await app.execute(ChatWorkflowStart, { text: "Any jobs in space?" });

    expect(lastRequestOf(scout)).toContain("There is no posting astronaut.");
    expect(result).toFinishWith(ChatWorkflowFinish, { text: "Nothing fits." });
  });

  test("reads a posting without its email address, and the call is logged", async ({ app, mockLlm }) => {
    const scout = chatWith(ScoutAgent, mockLlm);
    scout.thenReturn(callTool(ReadPosting, { postingId: "data-analyst" }), replyWith("It is in Zürich."));

    await app.execute(ChatWorkflowStart, { text: "Where is the analyst's job?" });

    expect(lastRequestOf(scout)).toMatch(/Zürich.*<email:\w+>/);
    expect(lastRequestOf(scout)).not.toContain("jobs@orchards.example");
    expect(log).toHaveBeenCalledWith(
      '{"tool":"read-posting-tool","args":{"postingId":"data-analyst"},"status":"finished"}',
    );
  });

  test("reads a summary in place of the oldest turns", async ({ app, mockLlm }) => {
    const scout = chatWith(ScoutAgent, mockLlm);
    scout.always(replyWith("Noted."));
    mockLlm(SearchCompaction).thenReturn(replyWith("They want remote work."));

    for (let turn = 1; turn <= 9; turn++) {
      await app.execute(ChatWorkflowStart, { text: `Wish ${turn}` }, { thread: "search" });
    }

    expect(lastRequestOf(scout)).toContain("They want remote work.");
    expect(
      lastRequestOf(scout)
        .match(/(?<=Wish )\d/g)
        .join(""),
    ).toBe("456789");
  });
});

describe("the coach", () => {
  test("is given the postings that match, and the last two turns", async ({ app, mockLlm }) => {
    const coach = chatWith(CoachAgent, mockLlm);
    coach.always(replyWith("Practise."));

    for (let turn = 1; turn <= 4; turn++) {
      await app.execute(ChatWorkflowStart, { text: `Question ${turn}: React?` }, { thread: "advice" });
    }

    expect(lastRequestOf(coach)).toContain("screen reader");
    expect(
      lastRequestOf(coach)
        .match(/(?<=Question )\d/g)
        .join(""),
    ).toBe("234");
  });

  test.for([
    [TopicGuardrail, "I can only help with a job search."],
    [HonestyGuardrail, "I have no honest advice on that."],
  ])("gives way to a guardrail's refusal: %#", async ([guardrail, text], { app, mockLlm }) => {
    chatWith(CoachAgent, mockLlm).thenReturn(replyWith("Invent a degree."));
    mockLlm(guardrail).thenReturn(replyWith(true));

    const result = await app.execute(ChatWorkflowStart, { text: "What should I say?" });

    expect(result).toFinishWith(RefusalWorkflowFinish, { text });
  });

  testCheaply("has another model and prompt under the profile", async ({ app, mockLlm }) => {
    const coach = chatWith(CoachAgent, mockLlm);
    coach.thenReturn(replyWith("Practise."));

    await app.execute(ChatWorkflowStart, { text: "How do I prepare?" });

    expect(lastRequestOf(coach)).toContain("openai/gpt-5-mini");
    expect(lastRequestOf(coach)).toContain("two sentences at most");
  });
});

describe("an application", () => {
  const applicant = JSON.parse(readFileSync(inProject("application.json"), "utf8"));
  const letter = "Please consider me. Your Name Here";

  /** The plain writer goes on too long. The warm one signs with the token that it was given. */
  function draft(app, mockLlm) {
    mockLlm(PlainWriterAgent).thenReturn(replyWith({ letter: "And more. ".repeat(200) }));
    mockLlm(WarmWriterAgent).thenReturn((request) =>
      replyWith({ letter: `Please consider me. ${/<full-name:\w+>/.exec(JSON.stringify(request))}` }),
    );
    return app.execute(ApplyWorkflowStart, applicant);
  }

  test("is sent with the name that no model has read", async ({ app, mockLlm, mockOf }) => {
    const paused = await draft(app, mockLlm);

    expect(paused).toHavePausedAt(ConsentPause);
    expect(lastRequestOf(mockLlm(WarmWriterAgent))).not.toMatch(/Your Name Here|applicant@example/);

    const result = await app.resume(paused.thread, { answer: { send: true } });

    expect(result).toFinishWith(SentWorkflowFinish);
    expect(mockOf(EmployerService).send).toHaveBeenCalledExactlyOnceWith(result.output.bookingId, letter);
  });

  test("stays a draft without consent", async ({ app, mockLlm, mockOf }) => {
    const { thread } = await draft(app, mockLlm);

    expect(await app.resume(thread, { answer: { send: false } })).toFinishWith(DraftWorkflowFinish, {
      letter,
    });
    expect(mockOf(EmployerService).book).not.toHaveBeenCalled();
  });

  test("has its interview cancelled if the letter cannot be sent", async ({ app, mockLlm, mockOf }) => {
    const { book, cancel, send } = mockOf(EmployerService);
    send.mockRejectedValue(new Error("The employer's server is down."));
    const { thread } = await draft(app, mockLlm);

    const failure = await app.resume(thread, { answer: { send: true } }).catch((error: unknown) => error);

    expect(failure).toHaveCompensated([BookInterviewAction]);
    expect(cancel).toHaveBeenCalledExactlyOnceWith(await book.mock.results[0]?.value);
  });
});

test("the app is degraded without postings", async ({ app, mockOf }) => {
  expect((await app.checkReadiness()).status).toBe("healthy");

  mockOf(PostingsRepository).ids.mockResolvedValue([]);

  expect((await app.checkReadiness()).status).toBe("degraded");
});

test("no run begins once the day's budget is spent", async ({ app, mockLlm }) => {
  chatWith(CoachAgent, mockLlm).thenReturn(replyWith("Practise."));
  mockLlm(HonestyGuardrail).thenReturn(replyWith(false).costing(usd(2)));
  const ask = () => app.execute(ChatWorkflowStart, { text: "How do I prepare?" });

  await ask();

  await expect(ask()).rejects.toMatchObject({ code: "limit.budget", budget: "daily-budget" });
});
