// Many clients stream from one served app, whose model is scripted. It fails if an event is lost, or the heap grows.
import { fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { parseArgs } from "node:util";
import { createParser } from "eventsource-parser";
import { buildProject } from "./projects.js";

const { values } = parseArgs({
  options: { clients: { type: "string", default: "500" }, seconds: { type: "string", default: "60" } },
});
const [CLIENTS, SECONDS] = [Number(values.clients), Number(values.seconds)];
const [TOKENS, TOKEN_MS] = [40, 500];
const WARM_UP_SECONDS = 10;
/** Every fifth run's client drops its connection in the middle of the text, and comes back. */
const DROP_EVERY = 5;
const MB = 1024 * 1024;
const MAX_IDLE_GROWTH = 2 * MB;
const MAX_LOADED_GROWTH = 0.15;
const OUTLINE = "run-started step-started model-called step-finished result";

const SOURCE = `import { Agent, Application, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { type ChatRequest, ModelProvider, type ProviderCall } from "agboss/models";
declare const setTimeout: (callback: (value: unknown) => void, milliseconds: number) => void;

@ModelProvider({ name: "scripted-model-provider", serves: ["scripted"] })
export class Scripted {
  async chat({ messages }: ChatRequest, { onText }: ProviderCall) {
    const run = /run-\\d+/.exec(JSON.stringify(messages))?.[0];
    let text = "";
    for (let index = 0; index < ${TOKENS}; index++) {
      await new Promise((resolve) => setTimeout(resolve, ${TOKEN_MS}));
      const piece = run + "." + index + " ";
      onText(piece);
      text += piece;
    }
    return { text };
  }
}
@Agent({ name: "bench-agent", model: "scripted", prompt: "Count." }) export class Counter {}
@WorkflowStart({ name: "bench-workflow-start", input: WorkflowStartTextDto }) export class Start {}
@WorkflowFinish({ name: "bench-workflow-finish", output: WorkflowFinishTextDto }) export class Finish {}
@Workflow({ name: "bench-workflow", version: "1", flow: [start(Start).returns(WorkflowStartTextDto).toAgent(Counter).toFinish(Finish)] })
export class BenchWorkflow {}
@Application({ name: "bench", version: "1", workflows: [BenchWorkflow], providers: [Scripted] }) export class Bench {}`;

const server = fork(new URL("serving-server.js", import.meta.url), [buildProject("serving", SOURCE)], {
  execArgv: ["--expose-gc"],
});
server.on("exit", (code) => code && process.exit(code));
const [url] = await once(server, "message");
const agent = new Agent({ keepAlive: true, maxFreeSockets: CLIENTS, timeout: 60_000 });
const totals = { runs: 0, events: 0, rejoined: 0, open: 0, leastOpen: Infinity };
const faults = [];

async function memory() {
  server.send("measure");
  return (await once(server, "message"))[0];
}

/** Reads one response's events into `events`, and leaves early if `isEnough` says so. */
async function read(path, { body, headers }, events, isEnough = () => false) {
  const method = body ? "POST" : "GET";
  const sent = { accept: "text/event-stream", "content-type": "application/json", ...headers };
  const [response] = await once(request(url + path, { method, agent, headers: sent }).end(body), "response");
  if (response.statusCode !== 200) throw new Error(`${response.statusCode} ${await response.toArray()}`);
  totals.open++;
  const parser = createParser({
    onEvent: ({ id, data }) => isEnough() || events.push({ ...JSON.parse(data), id }),
  });
  try {
    for await (const text of response.setEncoding("utf8")) {
      parser.feed(text);
      if (isEnough()) break;
    }
  } finally {
    totals.open--;
  }
}

async function runOnce(number, owner) {
  const name = `run-${number}`;
  const events = [];
  const headers = { authorization: `Bearer ${owner}` };
  const drops = number % DROP_EVERY === 0;
  const body = JSON.stringify({ input: { text: name } });
  await read("/starts/bench-workflow-start", { body, headers }, events, () => drops && events.length >= 5);
  if (drops) {
    const { executionId, id } = events.at(-1);
    await read(`/runs/${executionId}/events`, { headers: { ...headers, "last-event-id": id } }, events);
    totals.rejoined++;
  }
  totals.events += events.length;

  const expected = Array.from({ length: TOKENS }, (_unused, index) => `${name}.${index} `).join("");
  const text = events.map((event) => (event.type === "token" ? event.text : "")).join("");
  const outline = events.flatMap(({ type }) => (type === "token" ? [] : type)).join(" ");
  if (outline !== OUTLINE) throw new Error(`its events were ${outline}`);
  if (text !== expected) throw new Error(`its text was ${text}`);
  if (events.at(-1).result.output.text !== expected) throw new Error("its result was another's");
}

/** Each client starts one run after another. They join over one run's length, and the time counts from then. */
async function load(seconds) {
  const rampMs = TOKENS * TOKEN_MS;
  const start = Date.now() + rampMs;
  const end = start + seconds * 1000;
  const client = async (_unused, index) => {
    await new Promise((resolve) => setTimeout(resolve, (index * rampMs) / CLIENTS));
    while (Date.now() < end) {
      const number = ++totals.runs;
      await runOnce(number, `client-${index}`).catch((error) =>
        faults.push(`Run ${number}: ${error.message}`),
      );
    }
  };
  const samples = [];
  const sampler = setInterval(async () => {
    if (Date.now() < start + 1000 || Date.now() > end) return;
    totals.leastOpen = Math.min(totals.leastOpen, totals.open);
    samples.push((await memory()).heapUsed);
  }, 5000);
  await Promise.all(Array.from({ length: CLIENTS }, client));
  clearInterval(sampler);
  agent.destroy();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return { samples, idle: await memory() };
}

const warm = await load(WARM_UP_SECONDS);
const warmUpRuns = totals.runs;
Object.assign(totals, { events: 0, rejoined: 0, leastOpen: Infinity });
const { samples, idle } = await load(SECONDS);
server.disconnect();

const mb = (bytes) => (bytes / MB).toFixed(1);
const mean = (list) => list.reduce((sum, one) => sum + one, 0) / list.length;
const third = Math.ceil(samples.length / 3);
console.log(`${CLIENTS} clients for ${SECONDS} s, with at least ${totals.leastOpen} streams open at each sample
runs: ${totals.runs - warmUpRuns}, of which ${totals.rejoined} were left and rejoined
events: ${totals.events}; runs with a fault: ${faults.length}
heap after GC under load, every 5 s: ${samples.map(mb).join(" ")} MB
heap after GC when idle: ${mb(warm.idle.heapUsed)} MB before, ${mb(idle.heapUsed)} MB after
resident when idle: ${mb(warm.idle.rss)} MB before, ${mb(idle.rss)} MB after
the server's CPU time: ${(idle.cpuSeconds - warm.idle.cpuSeconds).toFixed(1)} s`);

if (idle.errors > 0) faults.push(`The server reported ${idle.errors} errors.`);
if (totals.leastOpen < CLIENTS * 0.9) faults.push("The server did not keep up with the clients.");
if (idle.heapUsed - warm.idle.heapUsed > MAX_IDLE_GROWTH) faults.push("The idle heap has grown.");
if (mean(samples.slice(-third)) > mean(samples.slice(0, third)) * (1 + MAX_LOADED_GROWTH)) {
  faults.push("The heap has grown under load.");
}
for (const fault of new Set([...faults.slice(0, 5), ...faults.slice(-4)])) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
