import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { calling, desk } from "./desk.js";

const { project, invocation, start, cli, cliWith } = desk();

const hasShell = process.platform !== "win32";
const hasTerminal = /util-linux/.test(String(spawnSync("script", ["--version"]).stdout));
const ask = (text: string) => ["run", "desk-workflow-start", "--input", JSON.stringify({ text })];
const trip = (name = "trip") => [
  "run",
  `${name}-workflow-start`,
  "--input",
  '{"city":"Oslo"}',
  "--thread",
  "t",
];
const refund = (cents: number): [string, object] => ["refund-tool", { cents }];
const json = async (...args: string[]) => JSON.parse((await cli(...args, "--json")).stdout);
const lines = (...all: string[]) => ({ stdin: all.join("\r\n") });

/** Pastes the first command that follows the label into a shell. */
function paste(printed: string, label: string) {
  const [, command] = new RegExp(`${label}: (agboss .*)`).exec(printed) ?? [];
  const { cwd, env } = invocation({});
  return promisify(execFile)("bash", ["--norc", "-c", `agboss() { "$NODE" "$CLI" "$@"; }; ${command}`], {
    cwd,
    env: { PATH: process.env.PATH, ...env, NODE: process.execPath, CLI: join(REPOSITORY, "dist/cli.js") },
  });
}

it("creates no database for a command that starts no run", async () => {
  expect(await cli("runs")).toEqual({ status: 0, stdout: "", stderr: "There are no such runs.\n" });
  expect(await cli("runs", "show", "x")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("[run.unknown]"),
  });
  expect((await cli("resume", "x", "--approve")).stderr).toContain("[run.unknown-thread]");
  expect((await cli("cancel", "x")).stderr).toContain("[cli.nothing-to-cancel]");
  expect(await cli("runs", "--limit", "0")).toMatchObject({ status: 2, stdout: "" });
  expect(existsSync(project.path("agboss.db"))).toBe(false);
});

describe("a pause", () => {
  it.runIf(hasShell)("is answered by the command that is printed, whatever its ids hold", async () => {
    const ids = ["--thread=-it's $(a) é", "--owner", "a\u001b[2J\nb", "--tenant", '{"tenantId":"x y"}'];
    const paused = await cli(...ask(calling(refund(7))), ...ids);
    expect(paused.status).toBe(0);
    expect(paused.stdout).toContain('paused: desk-agent asks for approval: refund-tool {"cents":7}\n');
    expect(paused.stdout).not.toContain("\u001b");

    const resumed = await paste(paused.stdout, "approve");
    expect(resumed.stdout).toContain('result: 1: {"cents":7}');
    expect(resumed.stderr).toBe("refunding 7!\n");
  });

  it("among several is named, and may get other arguments or a reason", async () => {
    const { thread, pauses, executionId } = await json(...ask(calling(refund(1), refund(2))));
    const [first, second] = pauses.map(({ pauseId }: { pauseId: string }) => pauseId);
    for (const [args, status] of [
      [[], 2],
      [["--approve"], 1],
    ] as const) {
      const refused = await cli("resume", thread, ...args);
      expect(refused.status).toBe(status);
      for (const id of [first, second]) expect(refused.stderr).toContain(`--pause ${id} --approve`);
    }

    const edited = await cli("resume", thread, "--pause", first, "--approve", "--arguments", '{"cents":9}');
    expect(edited.stdout).toContain(`--pause ${second} --reject`);
    const rejected = await cli("resume", thread, "--reject", "--reason", "too much");
    expect(rejected.stdout).toMatch(/result: .*rejected by the user: too much/);
    expect(edited.stderr + rejected.stderr).toBe("refunding 9!\n");

    const { stdout } = await cli("runs", "show", executionId);
    expect(stdout).toMatch(/status: finished\nfinish: done-workflow-finish\nspend: 2 model calls/);
    expect(stdout).toMatch(/^\+0\.000s +started +desk-workflow-start +desk-workflow 1$/m);
    expect(stdout).toContain("approved, with other arguments");
  });

  it("of a role is refused to the owner", async () => {
    const { stdout } = await cli(
      ...ask(calling(["credit-tool", { cents: 3 }])),
      "--thread",
      "t",
      "--owner",
      "o",
    );
    expect(stdout).toMatch(
      /asks the role manager.*\n.*resume t --pause \S+ --answered-by '<your id>' --approve/,
    );
    expect((await cli("resume", "t", "--owner", "o", "--approve")).stderr).toContain(
      "[pause.wrong-answerer]",
    );
    expect(await cli("resume", "t", "--answered-by", "m", "--approve")).toMatchObject({
      status: 0,
      stderr: "crediting 3!\n",
    });
  });

  it("that is a step takes JSON, stays open after a bad answer, and repeats no step", async () => {
    expect((await cli(...trip("offer"))).stdout).toContain('takes: ConsentDto as JSON, { "agreed": … }');
    expect((await cli(...trip("offer"))).stderr).toMatch(
      /run\.thread-busy[^]*resume t --pause[^]*cancel t\n/,
    );
    expect(await cli("resume", "t", "--answer", '{"agreed":1}')).toMatchObject({ status: 1, stdout: "" });
    expect(await cliWith({ stdin: '{"agreed":true}' }, "resume", "t", "--answer", "-")).toEqual({
      status: 0,
      stdout: expect.stringContaining("result: Off to Oslo\n"),
      stderr: "paying!\n",
    });
  });

  it("is dropped by cancel, which undoes its run", async () => {
    await cli(...trip("offer"), "--owner", "o");
    expect((await cli("cancel", "t")).stderr).toMatch(/run\.thread-owner.*\n.*`--owner`/);
    expect(await cli("cancel", "t", "--owner", "o")).toEqual({
      status: 0,
      stdout: "status: cancelled\nundo: book-action was undone by release-action\n",
      stderr: "releasing!\n",
    });
  });

  it.runIf(hasTerminal)("is asked about on a terminal", async () => {
    await cli(...ask(calling(refund(4))), "--thread", "t");
    const command = start({ terminal: true, stdin: null }, "resume", "t");
    await command.hasPrinted("Approve refund-tool?");
    command.child.stdin.write("y\r");
    expect(await command.ended).toMatchObject({ status: 0, stdout: expect.stringContaining("refunding 4!") });
  });
});

it.runIf(hasTerminal)("a terminal shows a run's steps, tools, text and cost as they come", async () => {
  const onTerminal = { terminal: true, env: { TERM: "xterm", NO_COLOR: "1" } };
  const paused = await start(onTerminal, ...ask(calling(refund(4))), "--thread", "t").ended;
  expect(paused.stdout).toMatch(/→ desk-agent\s[^]*paused {2}\(.* so far\)/);

  const { stdout } = await start(onTerminal, "resume", "t", "--approve").ended;
  const [, streamed] = /refund-tool…[^]*\n(.+)\r\nfinished {2}\(.* so far\)/.exec(stdout) ?? [];
  expect(stdout).toContain(`result: ${streamed}`);
  expect((await cli(...ask("hello"))).stderr).toBe("");
});

describe("runs", () => {
  it.runIf(hasShell)("that failed are retried by the printed command, unless they were undone", async () => {
    const undone = await cliWith({ env: { FAIL: "paying releasing" } }, ...trip());
    expect(undone.stderr).toMatch(
      /undo: book-action was NOT undone: release-action failed .*releasing is down/,
    );
    expect(undone.stderr).not.toContain("retry");

    const failed = await cliWith(
      { env: { FAIL: "booking" } },
      ...trip("offer"),
      "--owner",
      "o p",
      "--thread",
      "u",
    );
    expect(await paste(failed.stderr, "retry")).toEqual({
      stdout: expect.stringContaining("paused: consent-pause asks"),
      stderr: "booking!\n",
    });
  });

  it("are listed by page and by filter, and pruned", async () => {
    await cli(...trip());
    await cli(...trip("offer"), "--thread", "u\u001b");
    const first = await cli("runs", "--limit", "1");
    expect(first.stdout).toMatch(/^RUN +STATUS.*\n\S+ +paused +\S+Z +offer-workflow +u\\u001b +- +-\n$/);
    const [, cursor = ""] = /--limit 1 --cursor (\d+)\n/.exec(first.stderr) ?? [];
    const older = { items: [{ thread: "t", status: "finished" }] };
    expect(await json("runs", "list", "--cursor", cursor)).toMatchObject(older);
    expect(await json("runs", "--status", "finished")).toMatchObject(older);

    expect((await cli("runs", "prune", "--older-than", "1h")).stdout).toBe("Erased 0 runs and 0 threads.\n");
    expect(await json("runs", "prune", "--older-than", "0s", "--threads")).toEqual({ runs: 1, threads: 1 });
  });
});

describe("chat", () => {
  it("takes piped lines as messages and as answers, and asks again after a bad one", async () => {
    const { status, stdout, stderr } = await cliWith(
      lines(
        ...["\uFEFFhéllo \u001b[2J", ""],
        ...[calling(refund(1)), "yes, but half", "y"],
        ...[calling(refund(2)), "n too late"],
        ...[calling(["ask-pause", { question: "Which?", options: ["red", "blue"] }]), "red"],
        ...[calling(["consent-pause", { cents: 1 }]), "sure", '{"agreed":"x"}', '{"agreed":true}'],
      ),
      "chat",
    );
    expect(status).toBe(0);
    expect(stdout.split("\n")).toEqual([
      "1: héllo \\u001b[2J",
      '2: {"cents":1}',
      expect.stringMatching(/^3: .*rejected by the user: too late$/),
      expect.stringMatching(/^4: .*red/),
      expect.stringMatching(/^\d: {"agreed":true}$/),
      "",
    ]);
    expect(stderr.match(/asks for approval|refunding \d/g)).toEqual([
      "asks for approval",
      "refunding 1",
      "asks for approval",
    ]);
    expect(stderr).toMatch(
      /Answer y or n[^]*Which\? \(red \/ blue\)[^]*is not JSON[^]*ConsentDto is invalid/,
    );
  });

  it("leaves a pause stored at the end of its input, and picks it up later", async () => {
    const left = await cliWith(lines("one", calling(refund(5))), "chat", "--thread", "t");
    expect(left).toMatchObject({
      status: 0,
      stdout: "1: one\n",
      stderr: expect.stringContaining("stays paused"),
    });

    const back = await cliWith(
      lines("y", calling(["credit-tool", { cents: 1 }]), "y"),
      "chat",
      "--thread",
      "t",
    );
    expect(back).toMatchObject({ status: 0, stdout: '2: {"cents":5}\n' });
    expect(back.stderr).toMatch(/refund-tool {"cents":5}[^]*A role has to answer[^]*--answered-by/);
    expect(back.stderr).not.toContain("crediting");
  });

  it("goes on after a failed turn, and refuses a start that takes no text", async () => {
    const { status, stdout, stderr } = await cliWith(
      { ...lines("a", "b"), env: { AGBOSS_MODEL_URL: "" } },
      "chat",
    );
    expect([status, stdout, stderr.match(/error \[step\.agent\]/g)?.length]).toEqual([1, "", 2]);
    expect(await cli("chat", "trip-workflow-start")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("[cli.choose-start]"),
    });
  });

  it.runIf(hasTerminal)("on a terminal cancels only the turn at Ctrl-C", async () => {
    const command = start({ terminal: true, stdin: null, env: { HANG: "refunding 6" } }, "chat");
    const dialogue = [
      ["> ", `${calling(refund(6))}\r`],
      ["Approve refund-tool?", "y\r"],
      ["refunding 6!", "\u0003"],
      ["[workflow.cancelled]", "still there\r"],
      [": still there", "\u0004"],
    ] as const;
    for (const [cue, keys] of dialogue) {
      await command.hasPrinted(cue);
      command.child.stdin.write(keys);
    }
    expect((await command.ended).status).toBe(0);
  });
});

describe.runIf(hasShell)("a run in progress", () => {
  async function hanging(HANG: string) {
    const command = start({ env: { HANG } }, ...trip());
    await command.hasPrinted("paying!", "stderr");
    return command;
  }

  it("is cancelled and undone at SIGINT", async () => {
    const { child, ended } = await hanging("paying");
    child.kill("SIGINT");
    const { status, stderr } = await ended;
    expect(status).toBe(130);
    expect(stderr).toMatch(
      /Cancelling the run.*\nreleasing!\n.*workflow\.cancelled[^]*was undone by release-action/,
    );
  });

  it("is left at a second SIGINT, for recover to finish its undo", async () => {
    const { child, ended, hasPrinted } = await hanging("paying releasing");
    child.kill("SIGINT");
    await hasPrinted("releasing!", "stderr");
    // A signal that follows too closely counts as an echo of the first.
    const pressing = setInterval(() => child.kill("SIGINT"), 700);
    await hasPrinted("Stopped.", "stderr").finally(() => clearInterval(pressing));
    expect((await ended).status).toBe(130);
    // On a loaded machine, the process may have ended before it gave up its lease.
    await vi.waitFor(
      async () => {
        expect(await cli("runs", "recover")).toEqual({
          status: 0,
          stdout: expect.stringMatching(/on thread t: cancelled\n {2}undo: book-action was undone/),
          stderr: "releasing!\n",
        });
      },
      { timeout: 90_000, interval: 1000 },
    );
  });

  it("is left at SIGTERM, for recover to finish", async () => {
    const { child, ended } = await hanging("paying");
    child.kill("SIGTERM");
    expect(await ended).toMatchObject({
      status: 143,
      stderr: expect.stringContaining("agboss runs recover"),
    });
    expect((await cli(...trip())).stderr).toMatch(
      /run\.thread-busy.*\n.*agboss runs recover\n.*agboss cancel t/,
    );
    expect(await cli("runs", "recover")).toEqual({
      status: 0,
      stdout: expect.stringContaining("on thread t: finished at done-workflow-finish\n"),
      stderr: "paying!\n",
    });
  });

  it("is cancelled from another process", async () => {
    const { ended } = await hanging("paying");
    expect((await cli("cancel", "t")).status).toBe(0);
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("was undone") });
  });
});
