import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { emptyFolder, folderAt } from "./support.js";

/** The oldest Node that the SDK supports, where there is one. */
const NODE = process.env.AGBOSS_NODE_18 ?? process.execPath;

const AGENT = `
  import { defineAgent } from "@agentcompose/sdk";

  export const greeter = defineAgent({
    descriptor: {
      agentcomposeVersion: "0.1.0",
      id: "dev.example.greeter",
      name: "Greeter",
      version: "1.0.0",
      capabilities: [{ id: "greet", description: "Greets." }],
      configSchema: { type: "object", properties: { word: { type: "string", default: "Hello" } } },
    },
    async handle([name], ctx) {
      console.log("stray");
      ctx.message({ kind: "text", text: ctx.config.word + ", " + name.text });
    },
  });`;

const MAIN = `
  import { createRequire } from "node:module";
  import { AgentError, AgentRuntime, ErrorCodes, spawnStdio, validateWireParams } from "@agentcompose/sdk";
  import { greeter } from "./greeter.js";

  const isAjvLoaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("ajv"));
  const client = spawnStdio(process.execPath, { args: ["./serve.js"] });
  await client.configure({ word: "Hi" });
  const task = await client.submit([{ kind: "text", text: "Ann" }]);
  for await (const ev of client.events(task.id)) if (ev.type === "message") console.log(ev.delta.text);
  await client.get("none").catch((error) => console.log(error instanceof AgentError, error.code === ErrorCodes.TaskNotFound));
  await client.close();
  console.log(validateWireParams("task-submit", { goal: [] }).message);
  console.log(isAjvLoaded(), new AgentRuntime(greeter).configure({}).word, isAjvLoaded());`;

const TYPES = `
  import { type AgentClient, defineAgent, inProcess, serveHttp } from "@agentcompose/sdk";

  type Same<A, B> = [A, B, keyof A, keyof B] extends [B, A, keyof B, keyof A] ? true : false;
  const same = <Expected>() => <Actual>(_value: Actual, _isSame: 0 extends 1 & Actual ? never : Same<Actual, Expected>) => {};
  const identity = { id: "a", name: "A", version: "1.0.0", capabilities: [{ id: "a", description: "A" }] };

  const agent = defineAgent({
    descriptor: {
      ...identity,
      configSchema: {
        type: "object",
        additionalProperties: false,
        required: ["count"],
        $defs: { Tree: { type: "object", properties: { children: { type: "array", items: { $ref: "#/$defs/Tree" } } } } },
        properties: {
          depth: { type: "string", enum: ["shallow", "deep"], default: "shallow" },
          count: { type: "integer" },
          note: { type: ["string", "null"] },
          tags: { type: "array", items: { type: "string" }, default: [] },
          mode: { anyOf: [{ const: "auto" }, { type: "number" }], default: "auto" },
          retry: { type: "object", additionalProperties: false, default: {}, properties: { times: { type: "number", default: 2 } } },
          key: { $ref: "https://agentcompose.dev/schemas/config.json#/$defs/SecretRef" },
          provider: { $ref: "config.json#/$defs/Provider" },
          tree: { $ref: "#/$defs/Tree" },
        },
      },
    },
    async handle(_goal, { config }) {
      same<"shallow" | "deep">()(config.depth, true);
      same<number>()(config.count, true);
      same<string | null | undefined>()(config.note, true);
      same<string[]>()(config.tags, true);
      same<"auto" | number>()(config.mode, true);
      same<{ times: number }>()(config.retry, true);
      same<string | undefined>()(config.key, true);
      same<string | undefined>()(config.provider?.apiKey, true);
      same<number | undefined>()(config.tree?.children?.[0]?.children?.length, true);
      // @ts-expect-error The schema has no such key.
      void config.colour;
      return [{ kind: "text", text: config.depth }];
    },
  });
  export const client: AgentClient = inProcess(agent);

  const plain = defineAgent({
    descriptor: identity,
    async handle(_goal, ctx) {
      same<Record<string, unknown>>()(ctx.config, true);
      if (ctx.signal.aborted) return;
      return { parts: await ctx.requestInput() };
    },
  });
  export const server = serveHttp(plain, { auth: { type: "bearer", credentials: { ann: process.env.TOKEN } } });
  defineAgent({ descriptor: identity, handle() {} });
  // @ts-expect-error A string is not a result.
  defineAgent({ descriptor: identity, handle: async () => "text" });`;

let project: ReturnType<typeof emptyFolder>;

beforeAll(async () => {
  project = emptyFolder();
  await folderAt(join(REPOSITORY, "packages/agentcompose")).succeed(
    "npm",
    "pack",
    "--pack-destination",
    project.directory,
  );
  const [tarball] = readdirSync(project.directory);
  project.write({ "package.json": { name: "app", type: "module" } });
  await project.install(`@agentcompose/sdk@file:${tarball}`);
});

test("the SDK, packed alone and installed under an alias, runs an agent, and loads Ajv only for a schema", async () => {
  expect(readdirSync(project.path("node_modules")).filter((name) => name.includes("agboss"))).toEqual([]);
  if (process.env.AGBOSS_NODE_18)
    expect((await project.succeed(NODE, "--version")).stdout).toMatch(/^v18\.19\./);
  project.write({
    "greeter.js": AGENT,
    "serve.js": `import { serveStdio } from "@agentcompose/sdk"; import { greeter } from "./greeter.js"; serveStdio(greeter);`,
    "main.js": MAIN,
  });
  expect(await project.succeed(NODE, "main.js")).toMatchObject({
    stdout: "Hi, Ann\ntrue true\nThe params are invalid: /goal must not be empty.\nfalse Hello true\n",
    stderr: "stray\n",
  });
});

test("it runs the example over each transport as the checkout does", async () => {
  const example = folderAt(join(REPOSITORY, "examples/agentcompose"));
  for (const file of ["demo.js", "stdio.js", "word-count.js"]) {
    project.write({ [file]: example.read(file).replace("agboss/agentcompose", "@agentcompose/sdk") });
  }
  const expected = await example.succeed(process.execPath, "demo.js");
  for (const transport of ["in-process", "stdio", "http"]) {
    expect(await project.run(NODE, "demo.js", transport)).toEqual(expected);
  }
});

test("its declarations type `ctx.config` from the schema", async () => {
  const compilerOptions = {
    module: "nodenext",
    lib: ["es2022"],
    strict: true,
    noEmit: true,
    types: ["node"],
    typeRoots: [join(REPOSITORY, "node_modules/@types")],
  };
  project.write({ "types.ts": TYPES, "tsconfig.json": { compilerOptions, files: ["types.ts"] } });
  const tsc = join(REPOSITORY, "node_modules/typescript/bin/tsc");
  expect(await project.run(process.execPath, tsc)).toMatchObject({ status: 0, stdout: "" });
});
