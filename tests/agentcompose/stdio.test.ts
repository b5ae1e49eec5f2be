import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { setImmediate as turn } from "node:timers/promises";
import {
  ErrorCodes,
  serveStdio,
  type ServeStdioOptions,
  spawnStdio,
  type SpawnStdioOptions,
} from "agboss/agentcompose";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { puppet } from "./agents/puppet.js";
import { expectToConform } from "./public-schemas.js";
import { act, agentFile, collect, finish, jsonLines, nameOf, reach, text } from "./support.js";

const line = (id: unknown, method: string, params?: unknown) =>
  `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;

function spawned(name: string, options: SpawnStdioOptions = {}) {
  const client = spawnStdio(process.execPath, { args: [agentFile(name)], graceMs: 60_000, ...options });
  onTestFinished(client.close);
  return client;
}

describe("serveStdio", () => {
  function served(options: ServeStdioOptions = {}) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    serveStdio(puppet(), { input, output, ...options });
    onTestFinished(() => void input.end());
    const lines = createInterface({ input: output })[Symbol.asyncIterator]();
    async function next() {
      const message = JSON.parse((await lines.next()).value);
      expectToConform("jsonrpc.json#/$defs/Message", message);
      return message;
    }
    return { input, next };
  }

  it.for([
    ["text", "hello\n", null, ErrorCodes.ParseError],
    ["bytes that are not UTF-8", Buffer.from([0x22, 0xff, 0x22, 0x0a]), null, ErrorCodes.ParseError],
    ["a batch", "[]\n", null, ErrorCodes.InvalidRequest],
    ["another protocol", '{"id":7,"method":"agent/describe"}\n', 7, ErrorCodes.InvalidRequest],
    ["a null id", line(null, "agent/describe"), null, ErrorCodes.InvalidRequest],
    ["an unknown method", line("a", "toString"), "a", ErrorCodes.MethodNotFound],
    ["an empty goal", line(1, "tasks/submit", { goal: [] }), 1, ErrorCodes.InvalidParams],
    ["missing params", line(1, "tasks/get"), 1, ErrorCodes.InvalidParams],
    ["a long line", line(2, "tasks/get", { id: "x".repeat(5000) }), 2, ErrorCodes.InvalidRequest],
    [
      "deep nesting",
      `{"jsonrpc":"2.0","id":"d","params":${"[".repeat(500)}\n`,
      "d",
      ErrorCodes.InvalidRequest,
    ],
  ] as const)("answers %s with an error, and goes on", async ([, sent, id, code]) => {
    const { input, next } = served({ maxBytes: 1000 });
    input.write(sent);
    expect(await next()).toEqual({ jsonrpc: "2.0", id, error: expect.objectContaining({ code }) });
    input.write(line(9, "agent/describe"));
    expect(await next()).toMatchObject({ id: 9, result: { name: "Puppet" } });
  });

  it("refuses a long line before its end arrives", async () => {
    const { input, next } = served({ maxBytes: 100 });
    input.write("x".repeat(101));
    expect((await next()).error.message).toBe("The message is larger than the limit of 100 bytes.");
    input.write(`${"x".repeat(500)}\n${line(1, "agent/describe")}`);
    expect((await next()).id).toBe(1);
  });

  it("takes a BOM, CRLF, blank lines and split characters, and answers no notification or response", async () => {
    const { input, next } = served();
    const quiet = `\r\n${line(undefined, "agent/describe")}{"jsonrpc":"2.0","id":1,"result":1}\n`;
    const submit = line(2, "tasks/submit", { goal: act("echo", text("é🙂")) }).replace("\n", "\r\n");
    for (const byte of Buffer.from(`${quiet}\ufeff${submit}`)) {
      input.write(Buffer.of(byte));
      await turn();
    }
    const reply = await next();
    expect(reply.id).toBe(2);
    expect((await next()).params).toMatchObject({ taskId: reply.result.id, state: "working" });
    expect((await next()).params.result.parts).toEqual([text("é🙂")]);
    await next();

    input.end(line(3, "tasks/subscribe", { id: reply.result.id }).trim());
    expect(await next()).toMatchObject({ id: 3, result: { state: "completed" } });
  });

  it("neither queues events nor reads on for a host that does not read, and then loses nothing", async () => {
    const input = new PassThrough();
    const received: string[] = [];
    let resume: (() => void) | undefined;
    let isStalled = true;
    const output = new Writable({
      write(chunk, _encoding, done) {
        received.push(String(chunk));
        if (isStalled) resume = done;
        else done();
      },
    });
    serveStdio(puppet(), { input, output });
    input.write(line(0, "tasks/submit", { goal: act("count", { kind: "json", json: 2000 }) }));
    for (let id = 1; id <= 2000; id++) input.write(line(id, "tasks/get", { id: "none" }));
    for (let turns = 0; turns < 50; turns++) await turn();
    expect(output.writableLength).toBeLessThan(20_000);
    expect(input.writableLength).toBeGreaterThan(0);

    isStalled = false;
    resume?.();
    await vi.waitFor(() => expect(received).toHaveLength(2001 + 2003), { timeout: 60_000 });
    input.end();
  });

  it("keeps stray output off the stream, cancels at the end of its input, and exits", async () => {
    const env = { ...process.env, BANNER: "starting", OPTIONS: '{"graceMs":0}' };
    const child = spawn(process.execPath, [agentFile("stdio")], { env });
    let output = "";
    child.stdout.on("data", (chunk) => {
      output += chunk;
      if (output.includes('"completed"') && output.includes('"progress"')) child.stdin.end();
    });
    child.stdin.write(
      line(1, "tasks/submit", { goal: act("log") }) + line(2, "tasks/submit", { goal: act("stubborn") }),
    );
    const [errors, [exitCode]] = await Promise.all([textOf(child.stderr), once(child, "close")]);

    expect(exitCode).toBe(0);
    expect(errors).toBe("a stray line\n{ jsonrpc: '2.0' }\nno newline");
    expect(jsonLines(output.replace(/^starting\n/, "")).at(-1).params.state).toBe("canceled");
  });

  it("exits quietly when its host has gone", async () => {
    const child = spawn(process.execPath, [agentFile("stdio")]);
    child.stdout.destroy();
    child.stdin.write(line(1, "tasks/submit", { goal: act("wait") }));
    expect(await Promise.all([textOf(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});

describe("spawnStdio", () => {
  it.for([
    ["an unknown command", "agentcompose-no-such-command", {}, "ENOENT"],
    ["a missing folder", process.execPath, { cwd: agentFile("nowhere") }, "ENOENT"],
    ["a file as the folder", process.execPath, { cwd: agentFile("stdio") }, "ENOTDIR"],
  ] as const)("rejects every call for %s", async ([, command, options, code]) => {
    const client = spawnStdio(command, options);
    const expected = {
      code: ErrorCodes.InternalError,
      message: expect.stringContaining(`could not be started: ${code}`),
    };
    await expect(client.submit(act("nothing"))).rejects.toMatchObject(expected);
    await expect(collect(client.events("any"))).rejects.toMatchObject(expected);
    await client.close();
  });

  it("fails the unfinished tasks of a child that dies, and keeps the finished ones", async () => {
    const client = spawned("stdio");
    const done = await finish(client, act("nothing"));
    const { id } = await client.submit(act("ask"));
    await reach(client, id, "input-required");
    const reading = collect(client.events(id));
    await client.submit(act("die")).catch(() => undefined);

    const error = { code: ErrorCodes.InternalError, data: { exitCode: 3, signal: null } };
    expect((await reading).map(nameOf)).toEqual(["working", "input-required", "working", "error", "failed"]);
    expect(await client.get(id)).toMatchObject({ state: "failed", error });
    expect(await client.get(done.id)).toMatchObject({ state: "completed", result: done.result });
    await expect(client.submit(act("nothing"))).rejects.toMatchObject(error);
  });

  it("is told of a goal over the agent's limit, and ends its readers' tasks when it closes", async () => {
    const client = spawned("stdio", { env: { OPTIONS: '{"maxBytes":1000}' } });
    const [refused, waiting] = await Promise.allSettled([
      client.submit([text("x".repeat(2000))]),
      client.submit(act("wait")),
    ]);
    expect(refused).toMatchObject({ reason: { code: ErrorCodes.InvalidRequest } });
    const { id } = (waiting as PromiseFulfilledResult<{ id: string }>).value;
    const reading = collect(client.events(id));
    await client.close();
    expect((await reading).map(nameOf).at(-1)).toBe("canceled");
  });

  it("fails the tasks of a child that writes too long a line", async () => {
    const { error } = await finish(spawned("stdio", { maxBytes: 1000 }), act("echo", text("x".repeat(2000))));
    expect(error?.message).toContain("larger than the limit of 1000 bytes");
  });

  it("bears with another implementation", async () => {
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => stderr.mockRestore());
    const client = spawned("foreign");
    await expect(client.describe()).resolves.toMatchObject({ capabilities: [] });
    expect((await finish(client, act("any"))).names).toEqual(["working", "result", "completed"]);
    expect((await collect(client.events("earlier"))).map(nameOf)).toEqual(["working", "result", "completed"]);
    await expect(client.cancel("live")).rejects.toMatchObject({ code: ErrorCodes.ParseError });
    expect(stderr.mock.calls.join("")).toBe("loading...\n");
  });

  it("refuses an incompatible version", async () => {
    await expect(spawned("foreign", { env: { VERSION: "0.2.0" } }).describe()).rejects.toMatchObject({
      code: ErrorCodes.UnsupportedVersion,
      data: { peer: "0.2.0", local: "0.1.0" },
    });
  });

  it("kills a child that will not exit", async () => {
    const client = spawned("foreign", { env: { IMMORTAL: "1" }, graceMs: 10 });
    const { id: pid } = await client.describe();
    await client.close();
    expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
  });
});
