import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it } from "vitest";
import { agboss } from "../cli/agboss.js";
import { studioOf } from "./studio.js";
import { message, PASSPORT, TRAVEL, trip, WITHOUT_BOOKING } from "./travel.js";

const FILE = "src/travel.ts";
const studio = studioOf({ [FILE]: TRAVEL });
const { call, start, runWhen } = studio;
const lineOf = (source: string, text: string) =>
  source.split("\n").findIndex((line) => line.includes(text)) + 1;

async function eventsOf(id: string) {
  const events = [];
  for await (const event of studio.events(`/api/runs/${id}/events`)) events.push(event);
  return events;
}

/** `fetch` would not send these headers. */
async function statusWith(path: string, headers: Record<string, string>) {
  const [response] = await once(request(studio.url + path, { headers }).end(), "response");
  response.destroy();
  return response.statusCode;
}

describe("the server", () => {
  it("listens on loopback, and serves its page under a strict policy", async () => {
    expect(studio.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { status, headers } = await fetch(studio.url);
    expect(status).toBe(200);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get("content-security-policy")).not.toMatch(/unsafe|\*|data:/);
  });

  it.each(["/", "/page.js", "/api/project", "/api/runs"])(
    "refuses a foreign Host or Origin at %s",
    async (path) => {
      expect(await statusWith(path, { origin: studio.url })).toBe(200);
      for (const headers of [
        { host: "example.com" },
        { origin: "https://example.com" },
        { origin: "http://127.0.0.1:1" },
        { origin: "null" },
      ]) {
        expect(await statusWith(path, headers)).toBe(403);
      }
    },
  );

  it("lets another site link to the page, but not load the API", async () => {
    expect(await statusWith("/", { "sec-fetch-site": "cross-site" })).toBe(200);
    expect(await statusWith("/api/runs", { "sec-fetch-site": "cross-site" })).toBe(403);
    expect(await statusWith("/api/runs", { "sec-fetch-site": "same-site" })).toBe(403);
  });

  it.each([
    ["/package.json", undefined, 404, "serve.no-route"],
    ["/api/runs/nothing", undefined, 404, "run.unknown"],
    ["/api/runs/%E0", undefined, 400, "serve.bad-request"],
    ["/api/runs?status=late", undefined, 400, "option.invalid"],
    ["/api/runs?cursor=x", undefined, 400, "option.invalid"],
    ["/api/runs", [], 400, "serve.bad-request"],
    ["/api/runs", {}, 404, "run.unknown-start"],
    ["/api/runs", { ...trip("Rome"), owner: 7 }, 400, "option.invalid"],
    ["/api/runs", { ...trip("Rome"), input: undefined }, 400, "dto.invalid"],
    ["/api/runs/nothing/cancel", {}, 404, "run.unknown"],
  ])("refuses %s with %j", async (path, body, status, code) => {
    expect(await call(path, body)).toMatchObject({ status, body: { error: { code } } });
  });

  it("takes only JSON", async () => {
    expect((await fetch(`${studio.url}/api/restart`, { method: "POST", body: "{}" })).status).toBe(415);
    expect((await fetch(`${studio.url}/api/restart`, { method: "POST" })).status).toBe(400);
  });

  it("says what is wrong with the command line", async () => {
    const cli = (...args: string[]) => agboss({ cwd: studio.project.directory }, "studio", ...args);
    const failed = (status: number, text: string) => ({ status, stderr: expect.stringContaining(text) });
    expect(await cli("--port", "70000")).toMatchObject(failed(2, "from 0 to 65535"));
    expect(await cli("--port", new URL(studio.url).port)).toMatchObject(failed(1, "the port is in use"));
    expect(await cli("--port", "0", "--app", "travle")).toMatchObject(failed(2, "travel"));
  });
});

describe("the flow", () => {
  it("has every kind of edge, and each node's prompt, producers, tools and place", async () => {
    const [travel, quote] = (await studio.state()).built.flows;
    const kinds = new Set([...travel.edges, ...quote.edges].map(({ kind }) => kind));
    expect([...kinds].sort()).toEqual(["branch", "case", "error", "next", "route", "undo"]);
    const named = (wanted: string) => travel.nodes.find(({ name }) => name === wanted);
    expect(named("desk-agent")).toMatchObject({
      prompt: expect.stringContaining("Help the traveller."),
      tools: [{ name: "refund-tool" }, { name: "credit-tool", note: "approved through Manager" }],
      place: { file: FILE, line: lineOf(TRAVEL, "class DeskAgent"), column: 14 },
    });
    expect(named("ticket-action").inputs).toContainEqual({
      field: "booking",
      label: "BookingDto",
      dtos: ["app/src/travel.ts#BookingDto"],
      producers: ["book-action"],
    });
    expect(named("release-action").isUndo).toBe(true);
    expect(named("quote-workflow").workflow).toBe("quote-workflow");
  });
});

describe("runs", () => {
  it("masks sensitive fields in the input, the output and every event", async () => {
    const id = await start(trip("Rome"));
    const run = await runWhen(id, "finished");
    expect(run.input.contact).toEqual({ email: "a@example.com", passport: "***" });
    expect(run.output).toEqual({ text: "Off to Rome", contact: run.input.contact });
    const events = await eventsOf(id);
    expect(events.at(-1)).toMatchObject({ type: "run-rested", isOver: true });
    expect(JSON.stringify([run, events])).not.toContain(PASSPORT);
  });

  it("shows and answers any owner's run, and a role's pause", async () => {
    const id = await start({ ...message('call credit-tool {"cents":5,"account":"DE1"}'), owner: "ada" });
    const [pause] = (await runWhen(id, "paused")).pauses;
    expect(pause).toMatchObject({ role: "manager", args: { cents: 5, account: "***" } });
    expect((await call("/api/runs?status=paused")).body.runs).toMatchObject([{ id, owner: "ada" }]);
    const answer = (more = {}) =>
      call(`/api/runs/${id}/answer`, { pauseId: pause.id, approved: true, ...more });
    expect((await answer()).body.error.code).toBe("pause.wrong-answerer");
    expect((await answer({ answeredBy: "grace" })).status).toBe(200);
    expect((await runWhen(id, "finished")).spend).toMatchObject({ calls: 2, totalUsd: 0.005 });
    expect((await answer({ answeredBy: "grace" })).status).toBe(409);
  });

  it("cancels a run, and reports a failed one's undo", async () => {
    const paused = await start({ ...trip("Rome", "business"), owner: "ada" });
    await runWhen(paused, "paused");
    await call(`/api/runs/${paused}/cancel`, {});
    await runWhen(paused, "cancelled");
    const { error, undos } = await runWhen(await start(trip("Atlantis")), "failed");
    expect(error.message).toContain("no airport");
    expect(undos).toEqual([{ key: "book-action", undo: "release-action", status: "done" }]);
  });
});

describe("an edit", () => {
  it("with an error gives its path on the edited graph, and leaves the last good app running", async () => {
    studio.project.write({ [FILE]: WITHOUT_BOOKING });
    const { problems, draft } = await studio.state((state) => state.problems.length > 0);
    const nodes = ["trip-workflow-start", "quote-workflow", "cabin-router", "consent-pause", "ticket-action"];
    expect(problems).toMatchObject([
      {
        code: "input.missing-on-path",
        file: FILE,
        line: lineOf(TRAVEL, ".chooseOne("),
        path: { workflow: "travel-workflow", nodes },
      },
    ]);
    expect(draft.flows[0].edges).toContainEqual(
      expect.objectContaining({ from: "consent-pause", to: "ticket-action" }),
    );
    await runWhen(await start(trip("Rome")), "finished");
  });

  it.each([
    [
      "a loop without a limit",
      ", maxVisits: 2",
      "",
      "graph.cycle-without-max-visits",
      ["compare-action", "haggle-action", "compare-action"],
    ],
    ["a type error in a node", "{ cents: 900 }", "missing", "TS2304", ["list-price-action"]],
  ])("marks %s", async (_what, from, to, code, nodes) => {
    studio.project.write({ [FILE]: TRAVEL.replace(from, to) });
    const { problems } = await studio.state((state) => state.problems.some((one) => one.code === code));
    expect(problems.find((one) => one.code === code).path).toEqual({ workflow: "quote-workflow", nodes });
  });

  it("with a syntax error keeps the graph", async () => {
    studio.project.write({ [FILE]: "export class {{" });
    const { draft } = await studio.state((state) => state.problems[0]?.line === 1);
    expect(draft.flows).toHaveLength(2);
  });

  it("replaces the app, which continues the run in flight, and refuses a fork that the old one planned", async () => {
    const id = await start(trip("Limbo"));
    await studio.hasLogged("ticketing Limbo!");
    const { app } = (await call(`/api/runs/${id}/fork?step=book-action`)).body;
    studio.log = "";
    const state = await studio.edit({
      [FILE]: TRAVEL.replace("WAITS = true", "WAITS = false").replace("Off to", "Away to"),
    });
    expect(state).toMatchObject({ problems: [], app: { status: "ready" } });
    expect(state.draft).toBeUndefined();
    expect((await runWhen(id, "finished")).output.text).toBe("Away to Limbo");
    expect((await call(`/api/runs/${id}/fork`, { step: "book-action", app })).status).toBe(409);
    expect(studio.log).not.toContain("booked!");
  });

  it("that a stored run no longer fits leaves it a journal without values", async () => {
    const id = await start(trip("Rome"));
    await runWhen(id, "finished");
    await studio.edit({ [FILE]: TRAVEL.replace('"book-action"', '"reserve-action"') });
    const { body } = await call(`/api/runs/${id}`);
    expect(body.unreadable.journal).toContainEqual(expect.objectContaining({ key: "book-action" }));
    expect(JSON.stringify(body)).not.toMatch(/Rome|secret/);
  });
});

describe("a crash of the project's code", () => {
  it.each([
    ["Timer", { causes: ["thrown in a timer"], location: expect.stringContaining(FILE) }],
    ["Exit", { message: expect.stringContaining("exited with code 3") }],
  ])("in %s is reported, and the app starts again", async (city, failure) => {
    const { generation } = (await studio.state()).app;
    await call("/api/runs", trip(city));
    expect((await studio.state(({ app }) => app.generation > generation)).app).toMatchObject({
      status: "ready",
      failure,
    });
  });

  it("marks its run as stranded, and takes new ones", async () => {
    const [{ id }] = (await call("/api/runs?status=running")).body.runs;
    expect((await call(`/api/runs/${id}`)).body.isStranded).toBe(true);
    await runWhen(await start(trip("Rome")), "finished");
  });

  it("as it loads leaves the app down until the next edit", async () => {
    studio.project.write({ [FILE]: `${TRAVEL}\nif (WAITS) throw new Error("thrown at load");` });
    const { app } = await studio.state((state) => state.app.status === "down");
    expect(app.failure).toMatchObject({ code: "cli.load-failed", causes: ["thrown at load"] });
    expect((await call("/api/runs")).status).toBe(503);
    await studio.edit({ [FILE]: TRAVEL });
    expect((await call("/api/runs")).status).toBe(200);
  });
});

it("ends cleanly at Ctrl-C", async () => {
  expect((await studio.stop()).status).toBe(0);
});
