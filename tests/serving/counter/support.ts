import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { createApp } from "agboss";
import { build } from "agboss/compiler";
import { bearerTokens, serve, type ServeOptions } from "agboss/http";
import { provideSqlite } from "agboss/sqlite";
import { milliseconds } from "agboss/units";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { REPOSITORY, sharedProject, TSCONFIG } from "../../support/project.js";
import type * as Counter from "./app.js";

/** The app over stdio, in a process of its own. Unlike the HTTP servers, it tells callers why a step failed. */
const HOST = `import { createApp } from "agboss";
import { serveAgentComposeStdio } from "agboss/http";
import { createMcpService } from "agboss/mcp";
import { provideSqlite } from "agboss/sqlite";
import { CounterApplication } from "./dist/app.js";

const [protocol, path, owner] = process.argv.slice(2);
const app = await createApp(CounterApplication, { providers: [provideSqlite({ path, synchronous: "normal" })] });
const options = { principal: { owner }, maxBytes: 10_000 };
const exposed = { exposeErrors: true, onError: ({ code }) => console.error(code) };
if (protocol === "mcp") await (await createMcpService(app, exposed).connectStdio(options)).closed;
else await serveAgentComposeStdio(app, { ...options, ...exposed });
await app.close();
`;

const project = sharedProject({
  "src/app.ts": readFileSync(new URL("app.ts", import.meta.url), "utf8"),
  "host.js": HOST,
  "tsconfig.json": {
    ...TSCONFIG,
    compilerOptions: {
      ...TSCONFIG.compilerOptions,
      types: ["node"],
      typeRoots: [`${REPOSITORY}node_modules/@types`],
    },
  },
});
afterAll(project.remove);
expect(build({ project: project.directory }).diagnostics).toEqual([]);

export const counter: typeof Counter = await import(pathToFileURL(project.path("dist/app.js")).href);
export const REFUND = { cents: 900, iban: "DE02 1203" };
export const eventually = <Value>(check: () => Value) => vi.waitFor(check, { timeout: 60_000 });

/**
 * The scripted model. Told the name of a tool, it calls that and repeats the result. Told "hold", it says what the test
 * writes. Otherwise it counts the user's messages.
 */
async function scriptedModel() {
  const held: { model: string; response: ServerResponse }[] = [];
  const replyTo = (response: ServerResponse) => {
    const send = (choice: object) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    return {
      send,
      say: (...pieces: string[]) => pieces.forEach((content) => send({ delta: { content } })),
      end: (reason = "stop") =>
        void (send({ delta: {}, finish_reason: reason }), response.end("data: [DONE]\n\n")),
      cut: () => response.destroy(),
      closed: new Promise((resolve) => response.on("close", resolve)),
    };
  };
  const server = createServer(async (request, response) => {
    const { model, messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    const last = messages.at(-1);
    const [name] = /\w+-tool/.exec(last.content) ?? [];
    if (last.content.includes("hold")) return void held.push({ model, response });
    const reply = replyTo(response);
    if (last.role === "tool") reply.say("Done: ", last.content);
    else if (!name) reply.say("Message ", String(messages.filter(({ role }) => role === "user").length));
    else {
      const call = {
        index: 0,
        id: "c",
        type: "function",
        function: { name, arguments: JSON.stringify(REFUND) },
      };
      reply.send({ delta: { tool_calls: [call] } });
      return reply.end("tool_calls");
    }
    reply.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    env: { AGBOSS_MODEL_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` },
    async heldCall(model = "scripted") {
      await eventually(() => expect(held.map((one) => one.model)).toContain(model));
      const index = held.findIndex((one) => one.model === model);
      return replyTo(held.splice(index, 1)[0].response);
    },
  };
}

/** One store and one scripted model, and any number of servers on them. A caller's token is `<name>-token`. */
export async function setUp() {
  const { env, heldCall } = await scriptedModel();
  const path = project.path(`${randomUUID()}.db`);
  const faults: unknown[] = [];
  onTestFinished(() =>
    expect(faults.filter((fault) => !String(fault).includes("The till is short."))).toEqual([]),
  );

  const newApp = async (providers = []) => {
    const app = await createApp(counter.CounterApplication, {
      providers: [provideSqlite({ path, synchronous: "normal" }), ...providers],
      processEnv: env,
    });
    onTestFinished(() => app.close({ timeout: milliseconds(0) }));
    return app;
  };
  const listen = async (options: ServeOptions) => {
    const app = await newApp();
    const server = await serve(app, {
      authenticate: bearerTokens([
        { token: "ann-token", owner: "ann" },
        { token: "bob-token", owner: "bob" },
        { token: "namesake-token", owner: "ann", tenant: "another" },
      ]),
      maxBodyBytes: 10_000,
      onError: (error) => faults.push(error),
      ...options,
    });
    onTestFinished(() => server.close());
    return { app, server, url: server.url };
  };
  const host = (protocol: "mcp" | "agentcompose", owner = "ann") => ({
    args: [project.path("host.js"), protocol, path, owner],
    env,
  });
  return { heldCall, newApp, listen, host };
}

/** A host whose lines the test writes and reads. A line of its output that is not JSON fails the test. */
export function rawHost({ args, env }: { args: string[]; env: object }) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  const lines: string[] = [];
  let stderr = "";
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  child.stderr.on("data", (data) => (stderr += data));
  const closed = once(child, "close");
  const messages = () => lines.map((line) => JSON.parse(line));
  return {
    messages,
    write: (message: string | object) =>
      child.stdin.write(
        `${typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`,
      ),
    async end() {
      child.stdin.end();
      return { code: (await closed)[0], stderr };
    },
  };
}

export function post(url: string, body: string | object, headers = {}, signal?: AbortSignal) {
  return fetch(url, {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify({ jsonrpc: "2.0", ...body }),
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      authorization: "Bearer ann-token",
      ...headers,
    },
    signal,
  });
}
