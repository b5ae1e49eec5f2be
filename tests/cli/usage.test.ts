import { describe, expect, it } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { agboss, startAgboss, WITHOUT_TYPESCRIPT } from "./agboss.js";

const here = { cwd: REPOSITORY, env: WITHOUT_TYPESCRIPT };

describe("the command", () => {
  it("prints its help and its version without loading TypeScript", async () => {
    expect(await agboss(here, "--help")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("describe"),
    });
    expect(await agboss(here, "--version")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    });
  });

  it.each([
    [[], "Usage: agboss"],
    [["biuld"], "Did you mean build?"],
    [["check", "--jsn"], "Did you mean --json?"],
    [["check", "src"], "too many arguments"],
    [["run"], "missing required argument 'start'"],
    [["run", "a", "--thread", ""], "cannot be empty"],
    [["run", "a", "--tenant", "{tenantId:1}"], "is not JSON"],
    [["resume", "t", "--approve", "--reply", "yes"], "cannot be used with"],
    [["resume", "t", "--owner", "a", "--answered-by", "b"], "cannot be used with"],
    [["resume", "t", "--reject", "--arguments", "{}"], "`--arguments` goes with `--approve`"],
    [["resume", "t", "--reply", "a", "--reason", "b"], "`--reason` goes with"],
    [["resume", "t", "--answer", "null"], "has to be a JSON object"],
    [["runs", "--status", "done"], "Allowed choices are running"],
    [["runs", "prune"], "--older-than"],
    [["runs", "prune", "--older-than", "30"], "such as 30d"],
    [["describe", "--json", "--mermaid"], "cannot be used with"],
    [["\u001b[2J"], "\\u001b[2J"],
  ])("exits with 2 for the wrong usage %j", async (args, message) => {
    expect(await agboss(here, ...args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  it.each([
    [{}, false],
    [{ CI: "true" }, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "0" }, false],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("with %j, colours a pipe: %s", async (env, isColoured) => {
    const { stdout } = await agboss({ ...here, env }, "explain", "limit");
    expect(stdout.includes("\u001b[")).toBe(isColoured);
  });

  it("stays quiet when its reader has left", async () => {
    const { child, ended } = startAgboss(here, "explain");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("explain", () => {
  it.each(["limit.visits", "[limit.visits]"])("gives the rule and the fix of %s", async (code) => {
    const { status, stdout } = await agboss(here, "explain", code);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^limit\.visits\n\n.*`maxVisits`.*\n\nfix: Raise/);
  });

  it("lists every code when given none", async () => {
    const { stdout } = await agboss(here, "explain");
    for (const code of ["input.missing-on-path", "step.action", "model.auth"])
      expect(stdout).toContain(`\n  ${code}\n`);
  });

  it.each([
    ["input.mising-on-path", 'Did you mean "input.missing-on-path"?'],
    ["too-many-items", 'Did you mean "launch.too-many-items"?'],
    ["constructor", "Run `agboss explain` to list them all."],
    ["TS2322", "one of TypeScript's codes"],
  ])("helps with the unknown code %s", async (code, help) => {
    expect(await agboss(here, "explain", code)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(help),
    });
  });
});
