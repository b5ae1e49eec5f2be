import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FILESYSTEM } from "../mcp/support.js";
import { scriptedServer } from "../providers/scripted-server.js";
import { REPOSITORY } from "../support/project.js";
import { bundleAlone } from "./bundle.js";
import { builtProject, runScript } from "./support.js";

const MANUAL = readFileSync(join(REPOSITORY, "docs/building.md"), "utf8");
const [option, banner] = /--banner:js='(.*)'/.exec(MANUAL);

const APPS = `
import { Agent, chain, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { McpServer, McpServerClient } from "agboss/mcp";
@WorkflowStart({ name: "go", input: WorkflowStartTextDto }) export class Go {}
@WorkflowFinish({ name: "done", output: WorkflowFinishTextDto }) export class Done {}
@Agent({ name: "echo", model: "scripted", prompt: "Say it back." }) export class Echo {}
@Workflow({ name: "chat", version: "1", flow: [chain(Go, Echo, Done)] }) export class Chat {}
@McpServer({ name: "files", transport: "stdio", command: ${JSON.stringify(process.execPath)}, args: [${JSON.stringify(FILESYSTEM)}, "."], tools: {} })
export class Files extends McpServerClient<{}> {}
@Workflow({ name: "reading", version: "1", flow: [chain(Go, Echo, Done)], mcp: [Files] }) export class Reading {}`;

const MAIN = `
import { createApp } from "agboss";
import { providePostgres } from "agboss/postgres";
import { provideSqlite } from "agboss/sqlite";
import { Chat, Go, Reading } from "./dist/apps.js";
Object.assign(process.env, { AGBOSS_MODEL_URL: process.argv[2], AGBOSS_MODEL: "scripted" });
const said = ({ code, message }) => code + " " + message;
const open = (module, ...providers) => createApp(module, { providers }).then((app) => app.close()).then(() => "opened", said);
async function chat() {
  const app = await createApp(Chat);
  const answer = await app.execute(Go, { text: "Hi" }).then(({ output }) => output.text, said);
  await app.close();
  return answer;
}
console.log(JSON.stringify({
  model: await chat(),
  again: await chat(),
  mcp: await open(Reading),
  postgres: await open(Chat, providePostgres({ url: "postgres:///shop?host=" + encodeURIComponent(process.cwd()) })),
  sqlite: await open(Chat, provideSqlite({ path: "agboss.db" })),
}));`;

/** Uses each library from an ES module bundle. */
async function usedIn(options) {
  const project = builtProject({ "src/apps.ts": APPS, "main.js": MAIN });
  const { directory, outfile } = bundleAlone(project.path("main.js"), options);
  const reply = { choices: [{ message: { role: "assistant", content: "Hello" }, finish_reason: "stop" }] };
  const { url } = await scriptedServer(JSON.stringify(reply));
  return runScript({ directory }, outfile, url);
}

test("a bundle without `require` says what to give esbuild", async () => {
  const { sqlite, ...others } = await usedIn({});
  for (const [library, said] of Object.entries(others)) expect(said, library).toContain(option);
  expect(others.postgres).toMatch(/^app\.bundle-lacks-require /);
  expect(sqlite).toMatch(/^store\.missing-driver .*`--external:libsql`/);
});

test("with the manual's options, every library loads", async () => {
  expect(await usedIn({ banner: { js: banner }, external: ["libsql"] })).toEqual({
    model: "Hello",
    again: "Hello",
    mcp: "opened",
    // No server listens there.
    postgres: expect.stringMatching(/^store\.unavailable /),
    sqlite: "opened",
  });
});
