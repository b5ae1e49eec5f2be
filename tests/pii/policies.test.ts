import { createApp, PiiDetectionFailedError, PiiRefusedError } from "agboss";
import { callTool, failWith, rawReply, replyWith, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { beforeEach, expect } from "vitest";
import { failureOf } from "../runtime/components.js";
import {
  CustomerStart,
  DeskAgent,
  DeskApplication,
  DeskStart,
  DeskWorkflow,
  eventsOf,
  LenientStart,
  LookupTool,
  NamesAgent,
  NamesPiiPolicy,
  NamesStart,
  OpenAgent,
  OpenStart,
  OPTIONS,
  OuterStart,
  tokensIn,
  world,
} from "./desk.js";

const test = testWith(DeskApplication, OPTIONS);
const MAIL = "dana@example.com";
const SSN = "536-22-1874";
const last = (request) => request.messages.at(-1).text;

beforeEach(() => void Object.assign(world, { note: "", customer: "Nobody Yet", ran: [] }));

test("tokens are restored for code, and the conversation only grows, across a restart", async ({
  app,
  mockLlm,
  restart,
}) => {
  world.customer = "Ada Quill";
  let written = "";
  const model = mockLlm(DeskAgent).thenReturn(
    (request) => {
      const [mail, card] = ["email", "card-number"].map((kind) => tokensIn(last(request), kind)[0]);
      written = `{ "query": "ask ${mail}",\n "card": "${card}" }`;
      return rawReply({ calls: [{ name: "lookup-tool", arguments: written }] });
    },
    (request) => replyWith(`Hello ${tokensIn(last(request), "full-name")[0]}, <email:000000>`),
  );
  const text = `I am Ada Quill, ${MAIL}, {"card":4111111111111111}, at 10.1.2.3 and 00:1b:63:84:45:e6`;
  const events = await eventsOf(app.stream(DeskStart, { text }, { thread: "t" }));
  expect(last(model.requests[0])).toMatch(
    /^I am Ada Quill, <email:\w{6}>, {"card":"<card-number:\w{6}>"}, at <ip-address> and •{15}e6$/,
  );
  await restart();
  const result = await app.resume("t", { approved: true });
  expect(world.ran).toEqual([{ query: `ask ${MAIL}`, card: 4111111111111111 }]);
  expect(result.output).toEqual({ text: "Hello Ada Quill, <email:000000>" });

  // The name became known as a masked field only after the input had been sent.
  expect(model.requests[1].messages).toEqual([
    ...model.requests[0].messages,
    { role: "assistant", text: "", calls: [{ id: "call-1-1", name: "lookup-tool", arguments: written }] },
    expect.objectContaining({
      text: expect.stringMatching(/^{"fullName":"<full-name:\w{6}>","age":"<age>"/),
    }),
  ]);
  const watched = await eventsOf(app.watch("t"));
  const { timeline } = await app.runs.get(result.executionId);
  expect(watched.at(-1).result.output).toEqual(result.output);
  expect(watched.find(({ type }) => type === "tool-finished").result).toEqual({
    fullName: "***",
    age: "***",
    note: "",
  });
  expect(JSON.stringify([events, watched.slice(0, -1), timeline])).not.toMatch(/dana@|4111111|Quill/);
});

test("a blocked message or answer is refused, and is not shown", async ({ app, mockLlm }) => {
  const error = await failureOf(app.execute(DeskStart, { text: `Mine is ${SSN}` }));
  expect(error).toBeInstanceOf(PiiRefusedError);
  expect(error).toMatchObject({ code: "pii.refused", kind: "us-ssn", refusal: "Send no us-ssn." });
  expect(mockLlm(DeskAgent).requests).toEqual([]);

  mockLlm(DeskAgent).thenReturn(replyWith(`Yours is ${SSN}`));
  const events = await eventsOf(app.stream(LenientStart, { text: "Hello" }));
  expect(events.at(-1).result.finish).toBe("refused-workflow-finish");
  expect(JSON.stringify(events)).not.toContain(SSN);
});

test("a stored run's error is shown masked", async ({ app, mockLlm }) => {
  mockLlm(DeskAgent).thenReturn(failWith(new Error(`no account for ${MAIL}`)));
  const { executionId } = await failureOf(app.execute(DeskStart, { text: "Hello" }));

  for (const { error } of [await app.runs.get(executionId), ...(await app.runs.list()).items]) {
    expect(error.message).toMatch(/no account for <email/);
  }
});

test("a refused turn does not stop its thread", async ({ app, mockLlm }) => {
  await app.execute(LenientStart, { text: `Mine is ${SSN}` }, { thread: "t" });
  const model = mockLlm(DeskAgent).thenReturn(replyWith("Fine"));
  expect((await app.execute(LenientStart, { text: "Sorry" }, { thread: "t" })).output).toEqual({
    text: "Fine",
  });
  expect(model.requests[0].messages[1].text).toBe("Mine is <us-ssn>");
});

test("blocked arguments or results fail only their call", async ({ app, mockLlm }) => {
  world.note = SSN;
  const model = mockLlm(DeskAgent).thenReturn(
    [callTool(LookupTool, { query: `ask ${SSN}` }), callTool(LookupTool, { query: "plain" })],
    replyWith("Done"),
  );
  expect((await app.execute(DeskStart, { text: "Go" })).status).toBe("finished");
  expect(world.ran).toEqual([{ query: "plain" }]);
  expect(model.requests[1].messages.slice(-2).map(({ text }) => text)).toEqual(
    Array(2).fill("Tool error: Send no us-ssn."),
  );
});

test("an outer workflow's detector holds inside, and blocks if it throws", async ({ app, mockLlm }) => {
  const model = mockLlm(DeskAgent).always(replyWith("Done"));
  await app.execute(OuterStart, { text: "B-123456" });
  await app.execute(DeskStart, { text: "B-123456" });
  const error = await failureOf(app.execute(OuterStart, { text: "B-BROKEN" }));
  expect(error).toBeInstanceOf(PiiDetectionFailedError);
  expect(error.message).not.toContain("BROKEN");
  expect(model.requests.map(last)).toEqual(["<badge>", "B-123456"]);
});

test("an exclusion unmasks the model, and never the events", async ({ app, mockLlm }) => {
  const model = mockLlm(OpenAgent).thenReturn((request) => replyWith(last(request)));
  const events = await eventsOf(app.stream(OpenStart, { text: MAIL }));
  expect(last(model.requests[0])).toBe(MAIL);
  expect(events.filter(({ type }) => type === "token")).toMatchObject([
    { text: expect.stringMatching(/^<email:\w+>$/) },
  ]);
});

test("a field is masked in the input, in its echo and in memory", async ({ app, mockLlm }) => {
  const model = mockLlm(DeskAgent).always((request) =>
    replyWith(`Hi ${tokensIn(last(request), "full-name")[0]}`),
  );
  const customer = { fullName: 'Zoë "Z" Quill', age: 7, note: 'Call ZOË "Z" QUILL at 7' };
  expect((await app.execute(CustomerStart, customer, { thread: "t" })).output.text).toBe('Hi Zoë "Z" Quill');
  expect(last(model.requests[0])).toMatch(
    /^{"fullName":"<full-name:\w+>","age":"<age>","note":"Call <full-name:\w+> at 7"}$/,
  );
  await app.execute(CustomerStart, { fullName: "Al", age: 8, note: "Al" }, { thread: "t" });
  expect(model.requests[1].messages).toHaveLength(4);
  expect(JSON.stringify(model.requests[1])).not.toMatch(/quill/i);
  expect(last(model.requests[1])).toMatch(/^{"fullName":"<full-name:\w+>","age":"<age>","note":"Al"}$/);
});

test("a model's findings are paid for once, and outlast a restart", async ({ app, mockLlm, restart }) => {
  const finder = mockLlm(NamesPiiPolicy)
    .thenReturn(replyWith([{ kind: "person-name", text: "Ravi" }]).costing(usd(0.01)))
    .always(replyWith([]));
  const model = mockLlm(NamesAgent).thenReturn(
    (request) => callTool(LookupTool, { query: `ask ${tokensIn(last(request), "person-name")[0]}` }),
    replyWith("Done"),
  );
  world.note = "Ravi likes ravioli";
  const events = await eventsOf(app.stream(NamesStart, { text: `Ravi, ${MAIL}` }, { thread: "t" }));
  await restart();
  const { spend } = await app.resume("t", { approved: true });
  expect(world.ran).toEqual([{ query: "ask Ravi" }]);
  expect(last(finder.requests[0])).toMatch(/Ravi, <email:\w+>$/);
  expect(finder.requests.filter((request) => last(request).includes("<email:"))).toHaveLength(1);
  expect(JSON.stringify([model.requests, events])).not.toContain("Ravi");
  expect(last(model.requests[1])).toContain("likes ravioli");
  expect(spend).toMatchObject({ byCategory: { guards: 0.01 }, byCaller: { "pii:names-pii-policy": 0.01 } });

  finder.thenReturn(rawReply({ text: "I found none." }));
  expect(await failureOf(app.execute(NamesStart, { text: "Mina" }))).toBeInstanceOf(PiiDetectionFailedError);
});

test("an app does not start without a sound key", async () => {
  expect(await failureOf(createApp(DeskWorkflow))).toMatchObject({ code: "pii.missing-key" });
  const error = await failureOf(createApp(DeskApplication, { env: "test", processEnv: { PII_KEY: "tiny" } }));
  expect(error.message).toContain("16 characters");
});
