import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { calling, desk } from "../cli/desk.js";

const { project, start, cliWith } = desk();

const TRIP = ["/starts/trip-workflow-start", { input: { city: "Oslo" } }] as const;

const hasOpenedApp = () => existsSync(project.path("agboss.db"));

async function serving(env = {}, ...args: string[]) {
  const command = start({ env }, "serve", "--port", "0", ...args);
  onTestFinished(() => void command.child.kill("SIGKILL"));
  const [line] = await Promise.race([
    once(command.child.stdout, "data"),
    command.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const url = /^Serving at (http:\/\/127\.0\.0\.1:\d+)\n$/.exec(line)[1];
  const post = (path, body, headers = {}) =>
    fetch(url + path, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    });
  return { ...command, url, post };
}

describe("agboss serve", () => {
  test("speaks every protocol to the callers in its .env, logs a failure, and ends well at Ctrl-C", async () => {
    project.write({ ".env": "AGBOSS_TOKENS=ann:s3cret==, bob:other\n" });
    onTestFinished(() => project.write({ ".env": "" }));
    const { url, post, child, ended } = await serving(
      { FAIL: "paying" },
      "--allowed-origins",
      "https://a.example",
    );
    expect(hasOpenedApp()).toBe(true);
    const ann = { authorization: "Bearer s3cret==", origin: "https://a.example" };

    for (const path of [TRIP[0], "/chat", "/mcp", "/agentcompose", "/a2a"]) {
      expect((await post(path, {})).status, path).toBe(401);
    }
    const run = await (await post(...TRIP, ann)).json();
    expect(run).toMatchObject({
      status: "failed",
      error: { message: "It failed. The server has the reason." },
    });
    const asBob = await fetch(`${url}/runs/${run.executionId}`, {
      headers: { authorization: "Bearer other" },
    });
    expect(asBob.status).toBe(404);
    child.kill("SIGINT");

    const { status, stderr } = await ended;
    expect([status, stderr]).toEqual([0, expect.stringContaining("paying is down")]);
    expect(stderr).not.toContain("s3cret");
  });

  test("drains at SIGTERM, stops at once when told again, and the next server finishes the run", async () => {
    const first = await serving({ HANG: "paying" }, "--protocols", "none");
    expect((await first.post("/mcp", {})).status).toBe(404);
    const { executionId } = await (await first.post(...TRIP, { prefer: "respond-async" })).json();
    await first.hasPrinted("paying!", "stderr");
    first.child.kill("SIGTERM");
    await first.hasPrinted("Stopping", "stderr");
    expect((await fetch(`${first.url}/health/ready`)).status).toBe(503);
    expect(await (await fetch(`${first.url}/runs/${executionId}`)).json()).toMatchObject({
      status: "running",
    });
    // A signal that follows another at once is taken for its echo.
    const insisting = setInterval(() => first.child.kill("SIGINT"), 200);
    await first.ended.finally(() => clearInterval(insisting));

    const second = await serving();
    expect(await (await fetch(`${second.url}/runs/${executionId}/events`)).text()).toContain("Off to Oslo");
  });

  test.each([
    [
      "mcp",
      "initialize",
      { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "host", version: "1" } },
    ],
    ["agentcompose", "agent/describe", {}],
  ])(
    "with --stdio %s, keeps stdout for the protocol and ends with its input",
    async (protocol, method, params) => {
      const noisy = 'declare const console: { log(text: string): void };\nconsole.log("noise");\nexport {};';
      const source = project.read("src/desk.ts");
      if (!source.includes("noisy"))
        project.write({ "src/noisy.ts": noisy, "src/desk.ts": `import "./noisy.js";\n${source}` });
      const { child, ended } = start({ stdin: null }, "serve", "--stdio", protocol, "--owner", "ann");
      onTestFinished(() => void child.kill("SIGKILL"));
      const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
      const call = async (request) => {
        child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`);
        return JSON.parse((await lines.next()).value);
      };

      expect(JSON.stringify((await call({ id: 1, method, params })).result)).toContain('"name":"desk"');
      if (protocol === "mcp") {
        const text = calling(["refund-tool", { cents: 5 }]);
        await call({
          id: 2,
          method: "tools/call",
          params: { name: "desk-workflow-start", arguments: { text } },
        });
        const { stdout } = await cliWith({}, "runs", "--json");
        expect(stdout).toMatch(/"owner": "ann"/);
      }
      child.stdin.end();
      const { status, stdout, stderr } = await ended;
      expect([status, stderr]).toEqual([0, expect.stringContaining("noise")]);
      for (const line of stdout.trimEnd().split("\n")) expect(JSON.parse(line)).toHaveProperty("jsonrpc");
    },
  );

  test.each([
    [["--host", "0.0.0.0"], undefined, 2, "Set AGBOSS_TOKENS"],
    [[], "", 1, "It is empty"],
    [[], "hush", 1, "Entry 1 is not owner:token"],
    [[], '[{"hush":"ann"}]', 1, "no other field"],
    [[], "ann:hush,bob:hush", 1, "repeats"],
    [["--port", "http"], undefined, 2, "whole number"],
    [["--protocols", "grpc"], undefined, 2, "The protocols are"],
    [["--stdio", "mcp", "--port", "1"], undefined, 2, "cannot be used with"],
    [["--allowed-hosts", "a.example"], undefined, 2, "Set AGBOSS_TOKENS"],
    [["--allowed-origins", "a.example"], undefined, 2, "`--allowed-origins` must list"],
    [["--public-url", "a.example"], undefined, 2, "`--public-url` must be"],
    [["--host", ""], undefined, 2, "`--host` must be"],
    [["--owner", "ann"], undefined, 2, "go with `--stdio`"],
  ])("refuses %j with the tokens %j", async (args, tokens, code, message) => {
    const { status, stdout, stderr } = await cliWith(
      { env: { AGBOSS_TOKENS: tokens } },
      "serve",
      "--port",
      "0",
      ...args,
    );
    expect([status, stdout, stderr]).toEqual([
      code,
      expect.not.stringContaining("Serving"),
      expect.stringContaining(message),
    ]);
    expect(stderr).not.toMatch(/hush|\n\s+at /);
    expect(hasOpenedApp()).toBe(false);
  });

  test("refuses a busy port, or a host over stdio who has no name, before it opens the app", async () => {
    const other = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void other.close());
    await once(other, "listening");

    const busy = await cliWith({}, "serve", "--port", String(other.address().port));
    expect(busy).toMatchObject({ status: 1, stderr: expect.stringContaining("the port is in use") });
    expect(await cliWith({}, "serve", "--stdio", "mcp", "--owner", "")).toMatchObject({ status: 2 });
    expect(hasOpenedApp()).toBe(false);
  });
});
