import { rmSync } from "node:fs";
import { LLMock } from "@copilotkit/aimock";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { edited, SHOP } from "./shop.js";
import { builtProject, rebuild, runScript } from "./support.js";

/** Prints what each order ends in. `first` is the module that loads before all others. */
const orders = (first = "shop") => `
import "./dist/${first}.js";
import { createApp } from "agboss";
import { OrderStart } from "./dist/ends.js";
import { Shop } from "./dist/shop.js";

const app = await createApp(Shop);
const ends = [];
for (const id of ["paid", "declined", "lost"]) {
  ends.push(await app.execute(OrderStart, { id, count: 2 }).then(({ output }) => output, ({ code }) => code));
}
await app.close();
console.log(JSON.stringify(ends));
`;
const ENDS = [{ total: 10 }, { reason: "refused" }, "step.action"];

const STARTUP = `
import { createApp } from "agboss";
import { Shop } from "./dist/shop.js";

const outcome = await createApp(Shop).then((app) => app.close().then(() => "started"), ({ code, message }) => ({ code, message }));
console.log(JSON.stringify(outcome));
`;

const WITHOUT_AGBOSS = { format: "esm", target: "es2022", logLevel: "silent" } as const;

test("components that import each other run, whichever loads first", async () => {
  const project = builtProject({
    ...SHOP,
    "charge-first.js": orders("charge"),
    "size-first.js": orders("size"),
  });
  expect(await runScript(project, "charge-first.js")).toEqual(ENDS);
  expect(await runScript(project, "size-first.js")).toEqual(ENDS);
});

test("built code runs without .agboss and its sources, on a scripted model", async () => {
  const model = new LLMock({ port: 0 }).onMessage("Hello", { content: "Welcome." });
  await model.start();
  onTestFinished(() => model.stop());
  const project = builtProject({
    ...SHOP,
    "main.js": `
import { createApp } from "agboss";
import { ChatStart } from "./dist/ends.js";
import { Shop } from "./dist/shop.js";

const app = await createApp(Shop, { processEnv: { AGBOSS_MODEL_URL: process.argv[2] } });
console.log(JSON.stringify((await app.execute(ChatStart, { text: "Hello" })).output));
await app.close();
`,
  });
  for (const folder of [".agboss", "src"]) rmSync(project.path(folder), { recursive: true });

  expect(await runScript(project, "main.js", `${model.url}/v1`)).toEqual({ text: "Welcome." });
  expect(model.getRequests()[0].body.messages[0]).toEqual({ role: "system", content: "You work for Café." });
});

test("handlers still match by class once the app and agboss are bundled and minified", async () => {
  const project = builtProject({ ...SHOP, "main.js": orders() });
  buildSync({
    entryPoints: [project.path("main.js")],
    outfile: project.path("bundle.js"),
    bundle: true,
    minify: true,
    logLevel: "error",
    format: "esm",
    platform: "node",
    // For the CommonJS packages in the bundle.
    banner: {
      js: `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`,
    },
  });
  for (const folder of [".agboss", "src", "dist"]) rmSync(project.path(folder), { recursive: true });
  rmSync(project.path("node_modules/agboss"));

  expect(project.read("bundle.js")).not.toContain("class DeclinedError");
  expect(await runScript(project, "bundle.js")).toEqual(ENDS);
});

test("a stack trace points at the line of the source", async () => {
  const project = builtProject({
    ...SHOP,
    "main.js": edited(orders(), ["({ code }) => code", "({ cause }) => cause.stack"]),
  });
  const line = SHOP["src/charge.ts"].split("\n").findIndex((text) => text.includes("new LostError")) + 1;
  const [, , stack] = await runScript(project, "--enable-source-maps", "main.js");
  expect(stack).toContain(`charge.ts:${line}:`);
});

test("one built file that is older than the rest is a stale build", async () => {
  const project = builtProject({ ...SHOP, "main.js": STARTUP });
  const old = project.read("dist/dtos.js");
  project.write({ "src/dtos.ts": edited(SHOP["src/dtos.ts"], ["min: 0", "min: 1"]) });
  rebuild(project);
  expect(await runScript(project, "main.js")).toBe("started");

  project.write({ "dist/dtos.js": old });
  expect(await runScript(project, "main.js")).toEqual({
    code: "app.stale-build",
    message: expect.stringContaining("another version of OrderDto"),
  });
});

test("code that another tool compiled says so", async () => {
  const project = builtProject({ ...SHOP, "main.js": STARTUP });
  for (const [file, name] of [
    ["support", "SupportAgent"],
    ["shop", "Shop"],
  ]) {
    buildSync({
      ...WITHOUT_AGBOSS,
      entryPoints: [project.path(`src/${file}.ts`)],
      outdir: project.path("dist"),
    });
    expect(await runScript(project, "main.js")).toEqual({
      code: "app.not-compiled",
      message: expect.stringMatching(new RegExp(`^${name}\\b.*agboss build`)),
    });
  }
});
