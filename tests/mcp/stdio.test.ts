import { Application } from "agboss";
import { McpServer, McpServerClient } from "agboss/mcp";
import { milliseconds } from "agboss/units";
import { describe, expect, it, vi } from "vitest";
import { failureOf } from "../runtime/components.js";
import { tempProject } from "../support/project.js";
import { answering, ChildServer, connected, Local, setting, texts, tools, Work } from "./components.js";
import { eventually, isRunning, logAt, SMALL } from "./support.js";

function small(...flags: string[]) {
  const { directory, path } = tempProject({});
  const log = logAt(path("server.log"));
  return { log, cwd: directory, args: [SMALL, "--log", log.path, ...flags] };
}

@McpServer({ name: "second", transport: "stdio", command: process.execPath, args: setting("second"), tools })
export class SecondServer extends McpServerClient<typeof tools> {}

@Application({ name: "pair", version: "1", workflows: [Work], mcp: [ChildServer, SecondServer] })
export class Pair {}

describe("a child", () => {
  it("gets the safe variables and those that it is given, and may be noisy", async () => {
    vi.stubEnv("UNRELATED_SECRET", "not for the child");
    const { args, cwd } = small("--noisy");
    const processEnv = { NOTES_KEY: "key-123456", OTHER_KEY: "other" };
    const { server } = await connected(Local, { args, cwd, env: ["NOTES_KEY"] }, processEnv);
    vi.unstubAllEnvs();

    const identity = await server.call("whoami", {});
    // macOS adds a variable of its own to every process.
    const given = Object.keys(identity.env).filter(
      (name) => !/^(HOME|LOGNAME|PATH|SHELL|TERM|USER|__CF.*)$/.test(name),
    );
    expect(given).toEqual(["NOTES_KEY"]);
    expect(identity).toMatchObject({ cwd, env: { NOTES_KEY: "key-123456", PATH: process.env.PATH } });
    const refusal = answering({ isError: true, content: texts("key-123456 is revoked") });
    expect((await failureOf(server.call("as_text", refusal))).message).toMatch(/failed: \*\*\* is revoked$/);
  });

  it("is started again once for concurrent calls, and never given a call that may have run", async () => {
    const { args, log } = small();
    const { server } = await connected(Local, { args, env: { MODE: "" } });
    const first = await server.call("whoami", {});
    expect(first.env.MODE).toBe("");

    // Without a turn of the event loop, the client has not heard of the death when it sends.
    process.kill(first.pid, "SIGKILL");
    while (isRunning(first.pid));
    const answers = await Promise.all([1, 2, 3].map(() => server.call("whoami", {})));
    expect(log.pids()).toEqual([first.pid, answers[0].pid]);

    expect(await failureOf(server.call("die", {}))).toMatchObject({
      code: "mcp.outcome-unknown",
      message: expect.stringMatching(/die, which may have run.*exited with code 3\.\n.*\nOut of luck$/),
    });
    await server.call("whoami", {});
    expect(log.pids()).toHaveLength(3);
    expect(log.events()).toEqual(["whoami", "whoami", "whoami", "whoami", "die", "whoami"]);
  });

  it("hears that its step was cancelled, serves the hooks, and is stopped with the app", async () => {
    const { args, log } = small();
    const hook = (server) => server.call("whoami", {});
    const { app, server, inStep } = await connected(Local, { args, onInit: hook, onDestroy: hook });
    const controller = new AbortController();
    const run = failureOf(inStep(() => server.call("wait", {}), { signal: controller.signal }));
    await eventually(() => expect(log.events()).toContain("wait"));
    controller.abort();
    expect((await run).code).toBe("workflow.cancelled");

    await app.close();
    expect(log.events()).toEqual(["whoami", "wait", "cancelled", "whoami"]);
    expect(log.running()).toEqual([]);
    expect((await failureOf(server.call("whoami", {}))).code).toBe("mcp.not-connected");
  });

  it("is killed with its own child if both ignore the end of their input and SIGTERM", async () => {
    const { args, log } = small("--wrapped", "--stubborn");
    const { app } = await connected(Local, { args });
    expect(log.running()).toHaveLength(2);
    await app.close();
    await eventually(() => expect(log.running()).toEqual([]));
  });
});

describe("a start that fails", () => {
  const script = (code: string) => ({ args: ["-e", code] });

  it.for([
    [
      "a missing command",
      { command: "no-such-mcp-server" },
      "mcp.unavailable",
      /"no-such-mcp-server" was not found/,
    ],
    [
      "a command line",
      { command: "serve --key hunter22" },
      "mcp.unavailable",
      /"serve …" .* go in `args`\.$/,
    ],
    ["a file that is no program", { command: SMALL }, "mcp.unavailable", /cannot be run \(EACCES\)/],
    ["a missing folder", { cwd: `${SMALL}.missing` }, "mcp.unavailable", /`cwd` does not exist/],
    [
      "an exit",
      {
        ...script(`console.error("x".repeat(9000), "Bad key", process.env.KEY); process.exitCode = 2`),
        env: { KEY: "hunter22" },
      },
      "mcp.unavailable",
      /exited with code 2\.\nThe end of its stderr:\n…x{1,2000} Bad key \*\*\*$/,
    ],
    [
      "silence",
      { ...script("process.stdin.resume()"), timeout: milliseconds(50) },
      "mcp.timeout",
      /within 0.05 s/,
    ],
    [
      "unset variables",
      { env: ["A_KEY", "EMPTY", "SET"] },
      "mcp.unset-variable",
      /needs A_KEY, EMPTY, which are not set/,
    ],
    ["an unset value", { env: { A_KEY: undefined } }, "mcp.unset-variable", /needs A_KEY, which is not set/],
    [
      "a token for a name",
      { env: ["ghp_hunter22"] },
      "mcp.unset-variable",
      /the variable that `env\[0\]` names/,
    ],
    ["a value for a name", { env: ["KEY=hunter22"] }, "setting.invalid", /`env\[0\]` .* and not its value/],
    [
      "a missing argument",
      { args: ["hunter22", undefined] },
      "setting.invalid",
      /`args` .* a list of strings/,
    ],
    ["a bare timeout", { timeout: 5 }, "setting.invalid", /`timeout` .* such as seconds/],
  ] as const)("names %s", async ([, settings, code, message]) => {
    const error = await failureOf(connected(Local, settings, { SET: "hunter22", EMPTY: "" }));
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).not.toContain("hunter22");
  });

  it("stops the server that did start, side by side with the other", async () => {
    const { args, log } = small();
    // The first can only fail once the second has started.
    const waiting = `setInterval(() => fs.existsSync(${JSON.stringify(log.path)}) && process.exit(7), 10)`;
    const error = await failureOf(connected(Pair, { ...script(waiting), second: args }));
    expect(error.message).toBe(`The MCP server "small" could not be connected: it exited with code 7.`);
    expect(log.pids()).toHaveLength(1);
    expect(log.running()).toEqual([]);
  });

  it("names every server that failed", async () => {
    const error = await failureOf(connected(Pair, { command: "no-such-mcp-server", second: ["-e", ""] }));
    expect(error).toMatchObject({
      code: "mcp.unavailable",
      message: expect.stringMatching(/"small".*\n.*"second".*code 0/),
    });
  });

  it("stops the child when a hook fails", async () => {
    const { args, log } = small();
    const error = await failureOf(connected(Local, { args, onInit: () => Promise.reject(new Error("No")) }));
    expect(error.code).toBe("di.hook-failed");
    expect(log.pids()).toHaveLength(1);
    expect(log.running()).toEqual([]);
  });
});
