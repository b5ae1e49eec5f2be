import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { build } from "agboss/compiler";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { agboss } from "../cli/agboss.js";
import { CLI, printedBy, startNode, TSPC } from "../hosts/processes.js";
import { REPOSITORY, sharedProject, tempProject, TSCONFIG } from "../support/project.js";
import { DEV, environmentOf, PROFILE, SHOP } from "./shop.js";

const SOURCES = Object.fromEntries(Object.entries(SHOP).filter(([name]) => name.startsWith("src/")));
const VITEST = join(REPOSITORY, "node_modules/vitest/vitest.mjs");
const VITEST_CONFIG = `import agboss from "agboss/vite";
export default { plugins: [agboss()], test: { globals: true, server: { deps: { external: [/\\/dist\\//] } } } };`;
const SEEN = JSON.stringify({ text: "dev *** k 80 1.10" });

/** A scripted model on the loopback interface, which keeps what it is asked. */
async function scriptedModel() {
  const requests: object[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ key: request.headers.authorization, ...((await json(request)) as object) });
    const chunk = { choices: [{ index: 0, delta: { content: "Hi" }, finish_reason: "stop" }] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

describe("the command line", () => {
  const { directory: cwd, write, remove, read } = sharedProject(SHOP);
  afterAll(remove);
  const run = (start: string, env: Record<string, string>, ...args: string[]) =>
    agboss({ cwd, env }, "run", `${start}-workflow-start`, "--input", '{"text":"hi"}', ...args);

  test("reads the default environment from a .env as Windows saves it", async () => {
    write({
      ".env": Buffer.from('\uFEFF# keys\r\nexport KEY="a #b" # mine\r\nPORT=81 # ours\r\n', "utf16le"),
    });
    expect((await run("look", {})).stdout).toContain("dev *** a #b 81 1\n");
    write({ ".env": undefined });
  });

  test("names every variable at fault, and no value", async () => {
    const { status, stderr } = await run("look", { PORT: "hunter22" }, "--env", "prod");
    expect(status).toBe(1);
    expect(stderr).toContain("environment.missing-variables");
    expect(stderr).toContain("PROD_KEY, URL are not set. PORT must be a whole number.");
    expect(stderr).not.toContain("hunter22");
  });

  test("a profile changes one workflow's calls, which go where the environment says", async () => {
    const { requests, url } = await scriptedModel();
    const env = { PROD_KEY: "sk-1", PORT: "1", URL: url };
    for (const start of ["shop", "desk"]) {
      expect(await run(start, env, "--env", "prod", "--profile", "cheap")).toMatchObject({ status: 0 });
    }
    const [shop, desk] = requests;
    expect(shop).toMatchObject({ key: "Bearer sk-1", model: "test/small", temperature: 1, max_tokens: 50 });
    expect(shop).toMatchObject({ reasoning: { effort: "low" } });
    expect(JSON.stringify(shop)).toContain('"Be brief at Café."');
    expect(desk).toMatchObject({ model: "test/large", max_tokens: 8192 });
    expect(JSON.stringify(desk)).toContain('"Serve."');
  });

  test("notices a profile that is added or removed, which leaves the base's hash alone", async () => {
    const entry = () => JSON.parse(read(".agboss/manifest.json")).components["app/src/shop.ts#ShopWorkflow"];
    const look = () => run("look", { KEY: "k" }, "--profile", "new");
    const { configHash } = entry();
    write({ "profiles/shop-workflow/new.yml": "version: two" });
    expect((await look()).stdout).toContain("80 two\n");
    expect(entry().configHash).toBe(configHash);
    expect(new Set([configHash, ...Object.values(entry().profileHashes)]).size).toBe(3);
    write({ "profiles/shop-workflow/new.yml": undefined });
    expect((await look()).stderr).toContain('the profile "new". Its profiles are base, cheap.');
  });

  test("generates an environment, and describes it", async () => {
    expect(await agboss({ cwd }, "generate", "environment", "staging")).toMatchObject({ status: 0 });
    expect(read("src/environments/staging.environment.ts")).toContain(
      'verbose: env.flag.optional("VERBOSE"),',
    );
    const { stdout } = await agboss({ cwd }, "describe");
    expect(stdout).toContain("environment staging: reads KEY, OPEN_ROUTER_BASE_URL, PORT, VERBOSE\n");
    expect(stdout).toContain("profile cheap 1.10\n");
  });
});

test("a first environment comes with its class, and with dev", async () => {
  const plain = SHOP["src/shop.ts"]
    .replace('import { ShopEnvironment } from "./contract.js";', 'import { EmptyEnvironment } from "agboss";')
    .replace("<ShopEnvironment>", "<{ key: { reveal(): string }; port: number }>")
    .replace(": ShopEnvironment", ": EmptyEnvironment");
  const { directory: cwd, read } = tempProject({ "src/shop.ts": plain });
  expect(await agboss({ cwd }, "generate", "environment", "prod")).toMatchObject({ status: 0 });
  expect(read("src/shop.ts")).toContain("environment: ShopEnvironment");
  expect(read("src/shop.ts")).not.toContain("EmptyEnvironment");
  expect(read(DEV)).toContain("export const environment: ShopEnvironment = {};");
});

test("without an application, a workflow that lacks the profile runs as it is", async () => {
  const { directory: cwd } = tempProject({
    ...SHOP,
    "src/shop.ts": SHOP["src/shop.ts"].replace(/^@Application.*/m, ""),
  });
  expect(await agboss({ cwd }, "runs", "--profile", "cheap")).toMatchObject({ status: 0 });
  expect((await agboss({ cwd }, "runs", "--profile", "chaep")).stderr).toContain("profile.unknown");
});

test("a profile gives the application's compaction its model", async () => {
  const { requests, url } = await scriptedModel();
  const compaction = `import { Compaction, CompactionStrategy } from "agboss";
@Compaction({ name: "notes-compaction", strategy: CompactionStrategy.SingleSummary, model: "test/large", turnsBetweenCompactions: 1 })
export class NotesCompaction {}\n`;
  const profileOf = (model: string) =>
    `version: 1\ncompactions:\n  notes-compaction: { model: ${model}, summaryMaxTokens: 70 }`;
  const { directory: cwd } = tempProject({
    ...SHOP,
    "src/shop.ts":
      compaction +
      SHOP["src/shop.ts"].replace("workflows: [", "compaction: NotesCompaction, uncompactedTurns: 0, $&"),
    [PROFILE]: profileOf("test/brief"),
  });
  const run = (profile: string) =>
    agboss(
      { cwd, env: { KEY: "k", AGBOSS_MODEL_URL: url } },
      "run",
      "shop-workflow-start",
      "--input",
      '{"text":"hi"}',
      "--thread",
      "t",
      "--profile",
      profile,
    );
  for (let turn = 0; turn < 2; turn++) expect(await run("cheap")).toMatchObject({ status: 0 });
  expect(requests).toContainEqual(expect.objectContaining({ model: "test/brief", max_tokens: 70 }));
});

test("a profile that was pasted is told what is wrong with it", () => {
  const { directory } = tempProject({
    ...SHOP,
    [PROFILE]: "```yaml\nversion: 1\n```\n",
    "profiles/shop-workflow/spaced.yaml": "version:\u00A01\nagents: {}\n",
  });
  expect(build({ project: directory }).diagnostics.map(({ fix }) => fix)).toEqual([
    expect.stringContaining("code fence"),
    expect.stringContaining("no-break space"),
  ]);
});

describe("built code reaches its environments and profiles", () => {
  test("in a bundle, though the tsconfig lists one file", async () => {
    const { directory, path } = tempProject({
      ...SHOP,
      "tsconfig.json": { compilerOptions: TSCONFIG.compilerOptions, files: ["src/main.ts"] },
    });
    expect(build({ project: directory }).diagnostics).toEqual([]);
    const options = { bundle: true, format: "esm", packages: "external" } as const;
    buildSync({ ...options, entryPoints: [path("dist/main.js")], outfile: path("out/main.js") });
    expect(await printedBy(directory, "out/main.js")).toBe(SEEN);
  });

  test("under tspc, as CommonJS", async () => {
    const plugins = [{ transform: "agboss/compiler/transformer", transformProgram: true }];
    const { directory } = tempProject({
      ...SHOP,
      "package.json": { name: "app" },
      "tsconfig.json": { ...TSCONFIG, compilerOptions: { ...TSCONFIG.compilerOptions, plugins } },
    });
    await printedBy(directory, TSPC);
    expect(await printedBy(directory, "dist/main.js")).toBe(SEEN);
  });

  test("under agboss/register", async () => {
    expect(await printedBy(tempProject(SHOP).directory, "--import", "agboss/register", "src/main.ts")).toBe(
      SEEN,
    );
  });

  test("under Vitest, where `test` is the default", async () => {
    const { directory } = tempProject({
      ...SHOP,
      "src/environments/test.environment.ts": environmentOf(`key: secret("KEY"), port: 2, mode: "mock",`),
      "vitest.config.js": VITEST_CONFIG,
      "shop.test.js": `import { testWith } from "agboss/testing";
import { LookStart, Shop } from "./src/shop.ts";
testWith(Shop, { profile: "cheap", processEnv: { KEY: "k" } })("looks", async ({ app }) => {
  expect((await app.execute(LookStart, { text: "hi" })).output.text).toBe("test *** k 2 1.10");
});`,
    });
    expect(await printedBy(directory, VITEST, "run")).toContain("1 passed");
  });
});

test("Vitest reruns a test when a profile is added, changed or removed", async () => {
  const { directory, write } = tempProject({
    ...SOURCES,
    "vitest.config.js": VITEST_CONFIG,
    "shop.test.js": `import { createApp } from "agboss";
import { Shop } from "./src/shop.ts";
test("looks", async () => {
  const app = await createApp(Shop, { profile: "cheap", processEnv: { KEY: "k" } }).catch(() => undefined);
  console.log("saw", app?.workflows[0].version ?? "none");
  await app?.close();
});`,
  });
  const vitest = startNode(directory, VITEST, "--watch");
  expect(await vitest.until(/Waiting for file changes/)).toContain("saw none");
  for (const version of ["one", "two", undefined]) {
    write({ [PROFILE]: version && `version: ${version}` });
    await vitest.until(new RegExp(`saw ${version ?? "none"}[^]*Waiting for file changes`));
  }
});

test("build --watch notices the first profile, and a change to it", async () => {
  const { directory, write, read } = tempProject(SOURCES);
  const watch = startNode(directory, CLI, "build", "--watch");
  await watch.until(/Watching for changes/);
  for (const version of ["first-version", "second-version"]) {
    write({ [PROFILE]: `version: ${version}` });
    while (!read("dist/shop.js").includes(version)) await watch.until(/Watching for changes/);
  }
  write({ [PROFILE]: "versoin: 3" });
  expect(await watch.until(/Did you mean `version`/)).toContain("cheap.yaml:1:1");
});
