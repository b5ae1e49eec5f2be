import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { agboss } from "../cli/agboss.js";
import { printedBy } from "../hosts/processes.js";
import { greetingWorkflow } from "../support/greeting.js";
import { sharedProject } from "../support/project.js";
import { eventually, logAt, SMALL } from "./support.js";

const project = sharedProject({
  "src/greet.ts": greetingWorkflow(),
  "src/app.ts": `
    import { Application } from "agboss";
    import { NoInputDto } from "agboss/dto";
    import { McpServer, McpServerClient } from "agboss/mcp";
    import { GreetWorkflow } from "./greet.js";

    declare const process: { execPath: string; argv: string[] };
    const tools = { whoami: { input: NoInputDto, output: NoInputDto } };

    @McpServer({ name: "small", transport: "stdio", command: process.execPath, args: process.argv.slice(3), env: { KEY: "hunter22" }, tools })
    export class SmallServer extends McpServerClient<typeof tools> {}

    @Application({ name: "host", version: "1", workflows: [GreetWorkflow], mcp: [SmallServer] })
    export class Host {}`,
  "host.js": `
    import { createApp } from "agboss";
    import { Host } from "./dist/app.js";

    const ending = process.argv[2];
    await createApp(Host);
    if (ending === "a handler") process.once("SIGINT", () => console.log("handled"));
    console.log("ready");
    if (ending === "process.exit") process.exit(5);
    if (ending !== "nothing to do") process.stdin.resume();`,
  "hooks.js": `
    import { writeSync } from "node:fs";
    export const load = (url, context, next) => (writeSync(1, url + "\\n"), next(url, context));`,
  "loading.js": `
    import { register } from "node:module";
    register("./hooks.js", import.meta.url);
    await (await import("agboss")).createApp((await import("./dist/greet.js")).GreetWorkflow);
    if (process.argv[2]) await import("./dist/app.js");`,
});
afterAll(project.remove);
beforeAll(async () => {
  expect(await agboss({ cwd: project.directory }, "build")).toMatchObject({ status: 0 });
});

/** A host that leads a process group, as a terminal's job does. */
async function startHost(ending: string, ...flags: string[]) {
  const log = logAt(project.path(`${ending}.log`));
  const args = ["host.js", ending, SMALL, "--log", log.path, "--stubborn", ...flags];
  const host = spawn(process.execPath, args, {
    cwd: project.directory,
    detached: true,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(host, "exit");
  await Promise.race([once(host.stdout, "data"), ended]);
  return { host, log, ended };
}

it.for([
  ["nothing to do", [0, null]],
  ["process.exit", [5, null]],
  ["SIGINT", [null, "SIGINT"]],
  ["SIGTERM", [null, "SIGTERM"]],
  ["SIGKILL", [null, "SIGKILL"]],
] as const)("no stubborn child or grandchild stays when the host ends by %s", async ([ending, exit]) => {
  const { host, log, ended } = await startHost(ending, "--wrapped");
  if (exit[1]) process.kill(-Number(host.pid), exit[1]);
  expect(await ended).toEqual(exit);
  expect(log.pids()).toHaveLength(2);
  await eventually(() => expect(log.running()).toEqual([]));
});

it("leaves a signal, and the server, to a host that handles it", async () => {
  const { host, log, ended } = await startHost("a handler");
  process.kill(-Number(host.pid), "SIGINT");
  expect(String(await once(host.stdout, "data"))).toBe("handled\n");
  expect([log.running().length, log.events()]).toEqual([1, []]);
  host.stdin.end();
  expect(await ended).toEqual([0, null]);
  await eventually(() => expect(log.running()).toEqual([]));
});

it("loads no MCP code for an app without it, and not the SDK before a server connects", async () => {
  const loads = async (...args: string[]) => {
    const files = (await printedBy(project.directory, "loading.js", ...args)).match(/^file:.*/gm) ?? [];
    return {
      client: files.some((url) => readFileSync(new URL(url), "utf8").includes("McpServerError")),
      sdk: files.some((url) => url.includes("modelcontextprotocol")),
    };
  };
  expect(await loads()).toEqual({ client: false, sdk: false });
  expect(await loads("with a server's class")).toEqual({ client: true, sdk: false });
});

it("writes no setting to the manifest", () => {
  const written = readdirSync(project.path(".agboss"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(json|ts)$/.test(name))
    .map((name) => project.read(`.agboss/${name}`));
  expect(written.join()).toContain("whoami");
  expect(written.join()).not.toContain("hunter22");
});
