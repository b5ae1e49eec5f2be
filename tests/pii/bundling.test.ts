import { rmSync } from "node:fs";
import { type BuildOptions, buildSync } from "esbuild";
import { expect, test } from "vitest";
import { builtProject, runScript } from "../compiler/support.js";

/** Its scripted model says back what it was sent. */
const source = (options: string) => `
import { Agent, Application, chain, EmptyEnvironment, PiiAction, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Text, WorkflowFinishTextDto } from "agboss/dto";
import { type ChatRequest, ModelProvider } from "agboss/models";
export class PersonDto { @Text(${options}) name!: string; }
@ModelProvider({ name: "scripted-model-provider", serves: ["*"] })
export class Scripted { chat({ messages }: ChatRequest) { return { text: messages.at(-1)?.text ?? "" }; } }
@WorkflowStart({ name: "go", input: PersonDto }) export class Go {}
@Agent({ name: "echo", model: "scripted", prompt: "Say it back." }) export class Echo {}
@WorkflowFinish({ name: "done", output: WorkflowFinishTextDto }) export class Done {}
@Workflow({ name: "flow", version: "1", flow: [chain(Go, Echo, Done)] }) export class Flow {}
@Application({ name: "app", version: "1", environment: EmptyEnvironment, workflows: [Flow], providers: [Scripted] })
export class App {}
`;

const MAIN = `
import { createApp } from "agboss";
import { App, Go } from "./dist/app.js";
console.log(JSON.stringify((await (await createApp(App)).execute(Go, { name: "Ada" })).output.text));
`;
const BUNDLED: BuildOptions = { bundle: true, format: "esm", platform: "node", external: ["undici"] };
const MASKED = "{ sensitive: PiiAction.replaceWithKind() }";

async function bundled(options: string) {
  const project = builtProject({ "src/app.ts": source(options), "main.js": MAIN });
  const [entryPoints, outfile] = [[project.path("main.js")], project.path("bundle.js")];
  buildSync({ entryPoints, outfile, ...BUNDLED });
  rmSync(project.path("node_modules/agboss"));
  project.write({
    "node_modules/undici/lib/dispatcher/agent.js": "",
    "node_modules/undici/lib/api/api-request.js": "",
  });
  return {
    hasDetectors: project.read("bundle.js").includes("isValidIBAN"),
    isNameSent: (await runScript(project, "bundle.js")).includes("Ada"),
  };
}

test("a bundle has the detectors only if the app masks something", async () => {
  expect(await bundled("")).toEqual({ hasDetectors: false, isNameSent: true });
  expect(await bundled(MASKED)).toEqual({ hasDetectors: true, isNameSent: false });
});

// One careless use of a library's namespace can double what every cold start loads.
test("a minified one-agent app stays under 360 KB", () => {
  const project = builtProject({ "src/app.ts": source(""), "main.js": MAIN });
  const { outputFiles } = buildSync({
    ...BUNDLED,
    entryPoints: [project.path("main.js")],
    minify: true,
    write: false,
  });
  expect(outputFiles[0].contents.length).toBeLessThan(360_000);
});

test("code from a build that did not name the detectors is still masked", async () => {
  const project = builtProject({ "src/app.ts": source(MASKED), "main.js": MAIN });
  const built = project.read("dist/app.js");
  const earlier = built.replace(/^\s*masking: .*$/m, "");
  project.write({ "dist/app.js": earlier });

  expect(earlier).not.toBe(built);
  expect(await runScript(project, "main.js")).not.toContain("Ada");
});
