import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createApp, type RunEvent } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import { expect, onTestFinished, test, vi } from "vitest";
import { DeskApplication, DeskStart, PairStart, read, shown } from "./desk.js";

/** Apps on one SQLite file, and a scripted model server whose replies the test writes piece by piece. */
async function setUp() {
  const open: { model: string; response: ServerResponse }[] = [];
  const server = createServer(async (request, response) => {
    const { model } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    open.push({ model, response });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const folder = mkdtempSync(join(tmpdir(), "agboss-"));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });

  const newApp = async () => {
    const app = await createApp(DeskApplication, {
      providers: [provideSqlite({ path: join(folder, "runs.db"), synchronous: "normal" })],
      processEnv: { AGBOSS_MODEL_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` },
    });
    onTestFinished(() => app.close({ timeout: milliseconds(0) }));
    return app;
  };
  const nextCall = async (model = "scripted") => {
    await vi.waitFor(() => expect(open.map((one) => one.model)).toContain(model), { timeout: 60_000 });
    const [{ response }] = open.splice(
      open.findIndex((one) => one.model === model),
      1,
    );
    const send = (choice: object) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    return {
      say: (...pieces: string[]) => pieces.forEach((content) => send({ delta: { content } })),
      end: () => void (send({ delta: {}, finish_reason: "stop" }), response.end("data: [DONE]\n\n")),
      cut: () => response.destroy(),
    };
  };
  return { app: await newApp(), newApp, nextCall };
}

const isText = (text: string) => (event: RunEvent) => event.type === "token" && event.text === text;
const texts = (events: RunEvent[]) =>
  events.flatMap((event) =>
    event.type === "token" ? event.text : event.type === "tokens-voided" ? "(void)" : [],
  );

test("text comes piece by piece while the call is open, and is voided when the call is tried again", async () => {
  const { app, nextCall } = await setUp();
  const stream = app.stream(DeskStart, { text: "hi" });
  const first = await nextCall();
  first.say("Hel", "lo 🌍");
  const before = await read(stream, isText("lo 🌍"));
  first.cut();
  const second = await nextCall();
  second.say("Good", " day");
  second.end();

  expect(texts([...before, ...(await read(stream))])).toEqual(["Hel", "lo 🌍", "(void)", "Good", " day"]);
});

test("a reader that rejoins in the middle of a call gets the rest, live or from another process", async () => {
  const { app, newApp, nextCall } = await setUp();
  const stream = app.stream(DeskStart, { text: "hi" }, { thread: "t" });
  const call = await nextCall();
  call.say("One", " two");
  const after = (await read(stream, isText("One"))).at(-1)?.cursor;
  await read(stream, isText(" two"));

  const here = app.watch("t", { after });
  const elsewhere = read((await newApp()).watch("t", { after }));
  const caughtUp = await read(here, isText(" two"));
  call.say(" three");
  call.end();

  expect(texts([...caughtUp, ...(await read(here))])).toEqual([" two", " three"]);
  expect(texts(await elsewhere)).toEqual([" two three"]);
});

test("text from before a crash is voided for a reader that rejoins after the recovery", async () => {
  const { app, newApp, nextCall } = await setUp();
  const stream = app.stream(DeskStart, { text: "hi" }, { thread: "t" });
  (await nextCall()).say("Yes");
  const after = (await read(stream, isText("Yes"))).at(-1)?.cursor;
  await app.close({ timeout: milliseconds(0) });

  const next = await newApp();
  const recovered = next.recover();
  const call = await nextCall();
  call.say("No, sorry");
  call.end();
  await recovered;

  expect(texts(await read(next.watch("t", { after })))).toEqual(["(void)", "No, sorry"]);
});

test("with calls side by side, a rejoin after any event still ends with each text whole", async () => {
  const { app, nextCall } = await setUp();
  const stream = app.stream(PairStart, { text: "hi" }, { thread: "t" });
  const [first, second] = [await nextCall("first"), await nextCall("second")];
  const events: RunEvent[] = [];
  for (const [call, piece] of [
    [first, "a"],
    [second, "x"],
    [first, "b"],
    [second, "y"],
  ] as const) {
    call.say(piece);
    events.push(...(await read(stream, isText(piece))));
  }
  first.end();
  events.push(...(await read(stream, ({ type }) => type === "step-finished")));
  second.say("z");
  second.end();
  events.push(...(await read(stream)));

  for (const [index, { cursor }] of events.entries()) {
    const rest = await read(app.watch("t", { after: cursor }));
    expect(shown([...events.slice(0, index + 1), ...rest])).toEqual({
      "first-agent@1": "ab",
      "second-agent@1": "xyz",
    });
  }
});

test("a watch finds a run that was started a moment ago", async () => {
  const { app, nextCall } = await setUp();
  const result = app.execute(DeskStart, { text: "hi" }, { thread: "t" });
  const events = read(app.watch("t"));
  const call = await nextCall();
  call.say("Hello");
  call.end();
  expect((await events).at(-1)).toMatchObject({ result: await result });
});
