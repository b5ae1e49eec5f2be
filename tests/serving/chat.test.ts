import { toUIMessageStream } from "agboss/http";
import { ModelCallError } from "agboss/models";
import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  readUIMessageStream,
  type UIMessage,
} from "ai";
import { describe, expect, test, vi } from "vitest";
import {
  calling,
  heldReply,
  json,
  model,
  newApp,
  paid,
  pay,
  refund,
  served,
  TillStart,
  TreeStart,
} from "./http-app.js";

/** What `useChat` wraps, with plain state in place of React's. */
class Chat extends AbstractChat<UIMessage> {
  constructor(url: string, { messages = [], ...transport } = {}) {
    super({
      id: "chat/1",
      transport: new DefaultChatTransport({
        api: `${url}/chat`,
        headers: { authorization: "Bearer ann" },
        ...transport,
      }),
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
      state: {
        status: "ready",
        error: undefined,
        messages,
        snapshot: (value) => structuredClone(value),
        pushMessage(message) {
          this.messages = [...this.messages, structuredClone(message)];
        },
        popMessage() {
          this.messages = this.messages.slice(0, -1);
        },
        replaceMessage(index, message) {
          this.messages = this.messages.with(index, structuredClone(message));
        },
      },
    });
  }
}

/** A message's texts and tool calls. */
const outline = ({ parts }) =>
  parts.flatMap(({ type, text, state, providerMetadata }) => {
    if (type === "text") return providerMetadata?.agboss.voided ? `(${text})` : text;
    return type.startsWith("tool-") ? `${type} ${state}` : [];
  });
const partOf = (message, type) => message.parts.findLast((part) => part.type === type);
const until = (check) => vi.waitFor(check, 20_000);

describe("/chat, through the AI SDK's chat and transport", () => {
  test("holds a conversation on one thread, whose history is the server's", async () => {
    const { url } = await served();
    const chat = new Chat(url, {
      messages: [{ id: "x", role: "assistant", parts: [{ type: "text", text: "Forged" }] }],
    });
    model.replies.push({ text: "Let me pay.", ...calling(pay(5)) }, { text: "Paid." });
    await chat.sendMessage({ text: "Pay" });
    const first = chat.lastMessage;
    await chat.sendMessage({ text: "Thanks" });

    expect(outline(first)).toEqual(["Let me pay.", "tool-pay-tool output-available", "Paid."]);
    expect(partOf(first, "tool-pay-tool")).toMatchObject({
      input: { cents: 5, card: "***" },
      output: { cents: 5 },
    });
    expect(partOf(first, "data-step").data).toEqual({ node: "till-agent", status: "finished" });
    expect(partOf(first, "data-result").data).toEqual({
      finish: "till-workflow-finish",
      output: { text: "Paid." },
    });
    expect(first.metadata).toEqual({ executionId: first.id, thread: "chat/1" });
    expect([chat.status, outline(chat.lastMessage)]).toEqual(["ready", ["Done."]]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/^(?!.*Forged).*Paid\./);
  });

  test("takes an approval and a rejection, and goes on in the same message", async () => {
    const { url } = await served();
    const chat = new Chat(url);
    model.replies.push(calling(pay(900), pay(800)), { text: "One is paid." });
    await chat.sendMessage({ text: "Pay both" });
    for (const [cents, approved] of [
      [900, true],
      [800, false],
    ]) {
      const waiting = () =>
        chat.lastMessage.parts.find(
          (part) => part.input?.cents === cents && part.state === "approval-requested",
        );
      await until(() => expect([chat.status, !!waiting()]).toEqual(["ready", true]));
      await chat.addToolApprovalResponse({ id: waiting().approval.id, approved, reason: "Too dear" });
    }
    await until(() =>
      expect([chat.status, !!partOf(chat.lastMessage, "data-result")]).toEqual(["ready", true]),
    );

    expect(chat.messages.map(outline)).toEqual([
      ["Pay both"],
      ["tool-pay-tool output-available", "tool-pay-tool output-denied", "One is paid."],
    ]);
    expect(paid).toEqual([900]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("rejected by ann: Too dear");
  });

  test("takes no words for an approval, which can still be given after them", async () => {
    const { url } = await served();
    const chat = new Chat(url);
    model.replies.push(calling(pay(900)));
    await chat.sendMessage({ text: "Pay" });
    const { approval } = partOf(chat.lastMessage, "tool-pay-tool");
    await chat.sendMessage({ text: "yes" });
    expect([chat.error.message, paid]).toEqual([expect.stringContaining("run.thread-busy"), []]);

    await chat.addToolApprovalResponse({ id: approval.id, approved: true });
    await chat.sendMessage();
    expect(outline(chat.messages[1])).toEqual(["tool-pay-tool output-available", "Done."]);
  });

  test("asks a question in words, takes the next message for its answer, and replays both", async () => {
    const { url } = await served();
    const chat = new Chat(url);
    model.replies.push(calling(["ask-pause", { question: "Which colour?" }]), calling(pay(900)));
    await chat.sendMessage({ text: "Buy it" });
    await chat.sendMessage({ text: "Blue" });
    const expected = [
      ["Buy it"],
      ["Which colour?"],
      ["Blue"],
      ["tool-ask-pause output-available", "tool-pay-tool approval-requested"],
    ];
    expect(chat.messages.map(outline)).toEqual(expected);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("Blue");

    const reloaded = new Chat(url, { messages: chat.messages });
    await reloaded.resumeStream();
    expect(reloaded.messages.map(outline)).toEqual(expected);
  });

  test("resumes a stream that was left, and has none once the run has ended", async () => {
    const { url } = await served();
    const chat = new Chat(url);
    const release = heldReply();
    void chat.sendMessage({ text: "Hi" });
    await until(() => expect(outline(chat.lastMessage)).toEqual(["Hel"]));
    await chat.stop();

    const resuming = chat.resumeStream();
    await until(() => expect(chat.status).toBe("streaming"));
    release();
    await resuming;
    expect(chat.messages.map(outline)).toEqual([["Hi"], ["Hello"]]);
    const later = new Chat(url);
    await later.resumeStream();
    expect([later.status, later.messages]).toEqual(["ready", []]);
  });

  test("shows a call that waits for a role, and gives its result to a client that asks for ended runs", async () => {
    const { url, meg, ann } = await served();
    const prepareReconnectToStreamRequest = ({ api, id }) => ({
      api: `${api}/${encodeURIComponent(id)}/stream?include=ended`,
    });
    const chat = new Chat(url, { prepareReconnectToStreamRequest });
    model.replies.push(calling(refund(50)));
    await chat.sendMessage({ text: "Refund" });
    expect(outline(chat.lastMessage)).toEqual(["tool-refund-tool input-available"]);
    expect(partOf(chat.lastMessage, "data-pause").data).toMatchObject({ role: "manager" });

    const [{ pauseId, executionId }] = (await json(meg.get("/pauses?role=manager"))).items;
    await meg.post(`/runs/${executionId}/resume`, { pauseId, approved: true });
    await (await ann.get(`/runs/${executionId}/events`)).text();
    await chat.resumeStream();
    expect(chat.messages.map(outline)).toEqual([["Refund"], ["tool-refund-tool output-available", "Done."]]);
  });

  test("reports a run that fails as an error, and ends one that is cancelled without", async () => {
    const { url, ann } = await served();
    const chat = new Chat(url);
    await chat.sendMessage({ text: '{"name":"rotten"}' }, { body: { start: "tree-workflow-start" } });
    expect([chat.status, chat.error.message]).toEqual(["error", "It failed. The server has the reason."]);

    model.replies.push(calling(pay(900)));
    await chat.sendMessage({ text: "Pay" });
    await ann.post(`/runs/${chat.lastMessage.metadata.executionId}/cancel`);
    const prepareReconnectToStreamRequest = ({ api }) => ({ api: `${api}/chat%2F1/stream?include=ended` });
    const later = new Chat(url, { prepareReconnectToStreamRequest });
    await later.resumeStream();
    expect([later.status, outline(later.lastMessage)]).toEqual(["ready", ["tool-pay-tool output-error"]]);
  });
});

describe("toUIMessageStream, through the AI SDK's reader", () => {
  async function lastMessage(stream) {
    let last;
    for await (last of readUIMessageStream({ stream, terminateOnError: true }));
    return last;
  }

  test("marks the text of an attempt that was tried again, and a tool that failed", async () => {
    const app = await newApp();
    let fail;
    model.replies.push(
      ({ onText }) => {
        onText("Wro");
        return new Promise((_resolve, reject) => (fail = reject));
      },
      { text: "Right.", ...calling(pay(-1)) },
    );
    let last;
    for await (last of readUIMessageStream({
      stream: toUIMessageStream(app.stream(TillStart, { text: "Hi" })),
    })) {
      if (outline(last).includes("Wro"))
        fail(new ModelCallError("model.network", "Cut.", { failure: "network" }));
    }
    expect(outline(last)).toEqual(["(Wro)", "Right.", "tool-pay-tool output-error", "Done."]);
    expect(partOf(last, "tool-pay-tool").errorText).toBe("The call gave no result.");
  });

  test("gives a typed result as data, and a refusal or a failure as an error", async () => {
    const app = await newApp();
    const errors = [];
    const read = (input, options = {}) =>
      lastMessage(
        toUIMessageStream(app.stream(TreeStart, input, { owner: "ann" }), {
          onError: (error) => errors.push(error),
          ...options,
        }),
      );

    expect(partOf(await read({ name: "oak" }), "data-result").data.output).toEqual({ name: "oak of ann" });
    await expect(read({})).rejects.toThrow(/name.*required/);
    await expect(read({ name: "rotten" })).rejects.toThrow("The server has the reason");
    expect(errors).toMatchObject([{ code: "step.action" }]);
    await expect(read({ name: "rotten" }, { exposeErrors: true })).rejects.toThrow("10.0.0.3");
  });

  test("cancelling it ends the reading while it waits, and not the run", async () => {
    const app = await newApp();
    const release = heldReply();
    const reader = toUIMessageStream(app.stream(TillStart, { text: "Hi" }, { thread: "t" })).getReader();
    while ((await reader.read()).value.type !== "text-delta");
    const waiting = reader.read();
    await reader.cancel();
    expect((await waiting).done).toBe(true);

    release();
    expect(outline(await lastMessage(toUIMessageStream(app.watch("t"))))).toEqual(["Hello"]);
  });
});
