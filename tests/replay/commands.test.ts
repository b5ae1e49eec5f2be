import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { desk } from "../cli/desk.js";

const { project, cli, cliWith } = desk();

async function trip(): Promise<string> {
  const { stdout } = await cli("run", "trip-workflow-start", "--input", '{"city":"Oslo"}', "--json");
  return JSON.parse(stdout).executionId;
}

it("runs fork shows its plan, and runs nothing without a yes", async () => {
  const fork = ["runs", "fork", await trip(), "--from", "pay-action"];
  const refused = await cli(...fork);
  expect(refused).toMatchObject({ status: 1, stdout: "" });
  expect(refused.stderr).toContain("Really runs, at once:\n  pay-action  the action\n");
  expect(refused.stderr).toContain("book-action  is not undone: release-action is left to the original run");
  expect(refused.stderr).toContain("[cli.not-confirmed]");
  expect(refused.stderr).not.toContain("paying!");
  expect(JSON.parse((await cli(...fork, "--dry-run", "--json")).stdout)).toMatchObject({
    reused: [{ key: "book-action" }],
  });

  const confirmed = await cliWith({ stdin: "yes\r\n" }, ...fork);
  expect(confirmed).toMatchObject({ status: 0, stdout: expect.stringContaining("result: Off to Oslo") });
  expect(confirmed.stderr.match(/\w+!/g)).toEqual(["paying!"]);
  const [, id = ""] = /run: (.*)/.exec(confirmed.stdout) ?? [];
  expect((await cli("runs", "show", id)).stdout).toContain(`forked from: ${fork[2]}, at pay-action`);

  const failed = await cliWith({ env: { FAIL: "paying" } }, ...fork, "--yes");
  expect([failed.status, failed.stderr.match(/\w+!/g)]).toEqual([1, ["paying!"]]);
});

it("every command that takes a run takes the short id that the studio shows", async () => {
  const id = await trip();
  const short = id.slice(0, 8);
  expect((await cli("runs", "show", short)).stdout).toContain(`run: ${id}`);
  expect(JSON.parse((await cli("runs", "export", short)).stdout)).toMatchObject({ format: 1 });
  expect((await cli("runs", "fork", short, "--from", "pay-action", "--yes")).stdout).toContain("Off to Oslo");
  expect((await cli("runs", "retry", short)).stderr).toContain("[run.not-failed]");
  expect((await cli("runs", "show", short.slice(0, 7))).stderr).toContain("[run.unknown]");
  expect((await cli("runs", "show", short, "--tenant", "other")).stderr).toContain("[run.unknown]");
});

it("runs export writes a recording, and over no other file", async () => {
  const id = await trip();
  const printed = JSON.parse((await cli("runs", "export", id)).stdout);
  expect(printed).toMatchObject({ format: 1, run: { input: { city: "Oslo" } }, end: { status: "finished" } });
  const out = "récordings/a trip.json";
  expect(await cli("runs", "export", id, "--out", out)).toMatchObject({
    status: 0,
    stdout: `Wrote 2 steps to ${out}.\n`,
  });
  expect(JSON.parse(readFileSync(project.path(out), "utf8"))).toEqual(printed);
  expect((await cli("runs", "export", "none", "--out", out)).stderr).toContain("[run.unknown]");
  expect((await cli("runs", "export", id, "--out", "src/desk.ts")).stderr).toContain("[cli.export-failed]");
});
