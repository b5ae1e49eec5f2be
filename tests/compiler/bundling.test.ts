import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bundleAlone } from "./bundle.js";
import { builtProject, rebuild, runScript } from "./support.js";

/** The model is scripted. It calls a tool if it has one, and otherwise says back all that it was sent. */
const COMMON = `
import { WorkflowFinish, WorkflowStart } from "agboss";
import { Text, WorkflowFinishTextDto } from "agboss/dto";
import { type ChatRequest, ModelProvider } from "agboss/models";
export class PersonDto { @Text() name!: string; }
@ModelProvider({ name: "scripted-model-provider", serves: ["*"] })
export class Scripted {
  chat({ messages, tools }: ChatRequest) {
    const [tool] = tools ?? [];
    if (!tool || messages.at(-1)?.role === "tool") return { text: messages.map(({ text }) => text).join(" ") };
    return { calls: [{ id: "1", name: tool.name, arguments: tool.name === "give-answer" ? '{"answer":"yes"}' : '{"name":"Ada"}' }] };
  }
}
@WorkflowStart({ name: "go", input: PersonDto }) export class Go {}
@WorkflowFinish({ name: "done", output: WorkflowFinishTextDto }) export class Done {}
`;

const greetTool = (options, body = "run(person: PersonDto) { return person; }") => `
@a.Tool({ name: "greet-tool", description: "Greets", input: PersonDto, output: PersonDto, ${options} })
export class Greet { ${body} }`;

/** For each app: the feature that it needs, what it adds to the plain one, and something that it then prints. */
const APPS = {
  plain: { prints: "Ada" },
  channels: {
    feature: "channels",
    classes: greetTool("channel: a.AutoRejectChannel"),
    agent: "tools: [Greet]",
    prints: "rejected by auto-reject-channel",
  },
  guardrail: {
    feature: "checks",
    classes: `@a.InputGuardrail({ name: "any-guardrail", model: "scripted", prompt: "Is it text?", threshold: 0.5, refusal: "No text." }) export class Guard {}`,
    agent: "guardrails: [Guard]",
    prints: "No text.",
  },
  judge: {
    feature: "checks",
    classes: `@a.Judge({ name: "strict-judge", decidedBy: a.DecidedBy.Code, reply: PlainTextDto }) export class Strict {
      judge({ attempt }: a.JudgeInput<PlainTextDto>) { return attempt > 0 ? a.JudgeVerdict.passed() : a.JudgeVerdict.failed({ reason: "Once more." }); }
    }`,
    agent: "judges: [Strict]",
    prints: "Once more.",
  },
  context: {
    feature: "context",
    classes: greetTool(
      "deps: [a.TenantContext]",
      `constructor(private readonly tenant: a.TenantContext) {} run() { return { name: "of " + this.tenant.tenantId }; }`,
    ),
    agent: "tools: [Greet]",
    prints: "of default",
  },
  router: {
    feature: "deciders",
    classes: `@a.Router({ name: "pick-router", decidedBy: a.DecidedBy.Code, routes: [Echo] }) export class Pick { route() { return Echo; } }`,
    flow: "a.chain(Go, Pick), a.from(Pick).routes(), a.chain(Echo, Done)",
    prints: "pick-router",
  },
  knowledge: {
    feature: "knowledge",
    classes: `@a.Rag({ name: "faq-rag", description: "Answers", topK: 1 }) export class Faq {
      async retrieve() { return { results: [{ text: "We ship daily.", source: "faq" }] }; }
    }`,
    agent: "rag: [{ use: Faq, mode: a.RagMode.Context }]",
    prints: "We ship daily.",
  },
  masking: {
    feature: "masking",
    classes: `export class SecretDto { @Text({ sensitive: a.PiiAction.replaceWithKind() }) secret!: string; }
      @a.Tool({ name: "tell-tool", description: "Tells", input: PersonDto, output: SecretDto })
      export class Tell { run() { return { secret: "swordfish" }; } }`,
    agent: "tools: [Tell]",
    prints: /^(?!.*swordfish).*secret/,
  },
  memory: {
    feature: "memory",
    classes: `@a.Injectable() export class Recalling extends BaseMemoryStrategy {
      buildContext() { return { history: [], summaries: ["She likes tea."] }; }
    }`,
    agent: "memoryStrategy: Recalling",
    prints: "She likes tea.",
  },
  observer: {
    feature: "observers",
    classes: `export const heard: string[] = []; @a.Injectable() export class Listener { onAgentStart() { heard.push("An agent began."); } }`,
    application: "observers: [Listener]",
    prints: "An agent began.",
  },
};

/** Texts that survive minifying, and that only these parts of the runtime have. */
const MARKS = {
  channels: "give-decision",
  checks: "give-answer\\.",
  context: "The context was read outside a run",
  deciders: "give-verdict",
  knowledge: "goes on without it",
  masking: "IBAN",
  memory: "Summarise this part",
  observers: "agboss\\.observers",
  anthropic: "anthropic-version",
};

const IMPORTS = `
import * as a from "agboss";
import { PlainTextDto, Text } from "agboss/dto";
import { BaseMemoryStrategy } from "agboss/memory";
import { Done, Go, PersonDto, Scripted } from "./common.js";`;

const sourceOf = ({
  classes = "",
  agent = "",
  flow = "a.chain(Go, Echo, Done)",
  application = "",
}) => `${IMPORTS}
export { Go };
${classes}
@a.Agent({ name: "echo", model: "scripted", prompt: "Say it back.", ${agent} }) export class Echo {}
@a.Workflow({ name: "flow", version: "1", flow: [${flow}] }) export class Flow {}
@a.Application({ name: "app", version: "1", environment: a.EmptyEnvironment, workflows: [Flow], providers: [Scripted], ${application} })
export class App {}`;

const mainOf = (app, providers = "") => `
import { createApp } from "agboss";
import { provideOpenTelemetry } from "agboss/otel";
import * as built from "./dist/${app}.js";
const run = async () => (await createApp(built.App, { providers: [${providers}] })).execute(built.Go, { name: "Ada" });
const result = await run().catch(({ code, message, refusal }) => ({ code, message, refusal }));
console.log(JSON.stringify(JSON.stringify([result, { ...built }.heard])));`;

function projectOf(apps) {
  const files = apps.flatMap((app) => [
    [`src/${app}.ts`, sourceOf(APPS[app])],
    [`${app}.js`, mainOf(app)],
  ]);
  return builtProject({ "src/common.ts": COMMON, ...Object.fromEntries(files) });
}

async function bundled(project, main) {
  const { directory, outfile } = bundleAlone(project.path(main), {
    // A scripted model needs none of it.
    alias: { "undici/lib/dispatcher/agent.js": "node:os", "undici/lib/api/api-request.js": "node:os" },
  });
  const code = readFileSync(outfile, "utf8");
  return {
    size: code.length,
    parts: Object.keys(MARKS).filter((part) => new RegExp(MARKS[part]).test(code)),
    printed: await runScript({ directory }, outfile),
  };
}

/** As a version without optional features would have built it. */
function withoutImports(code) {
  const earlier = code.replace(/^\s*\w+: \(\) => import\("agboss\/compiled\/.*$/gm, "");
  expect(earlier).not.toBe(code);
  return earlier;
}

test("a bundle runs, with the features that its app uses and no others", async () => {
  const project = projectOf(Object.keys(APPS));
  for (const [app, { feature, prints }] of Object.entries(APPS)) {
    const { parts, printed, size } = await bundled(project, `${app}.js`);
    expect(printed, app).toMatch(prints);
    expect(parts, app).toEqual(feature ? [feature] : []);
    // One careless import can put a feature, or all of a library, in every cold start.
    if (!feature) expect(size).toBeLessThan(295_000);
  }
});

test("a tracer that only createApp is given works in a bundle", async () => {
  const project = projectOf(["plain"]);
  project.write({ "traced.js": mainOf("plain", "provideOpenTelemetry()") });

  expect(await bundled(project, "traced.js")).toMatchObject({
    parts: ["observers"],
    printed: expect.stringContaining('"finished"'),
  });
});

test("an earlier version's build runs as it is, and says what to do once it is bundled", async () => {
  const apps = Object.keys(APPS).filter((app) => APPS[app].feature);
  const project = projectOf(apps);
  for (const app of apps) {
    project.write({ [`dist/${app}.js`]: withoutImports(project.read(`dist/${app}.js`)) });
    expect(await runScript(project, `${app}.js`), app).toMatch(APPS[app].prints);
  }

  expect((await bundled(project, "masking.js")).printed).toMatch(
    /app\.stale-build.*Build the whole project again/,
  );
});

test("a module imports the features of classes that an earlier version built", async () => {
  const project = projectOf(["plain"]);
  project.write({
    "src/parts.ts": `${IMPORTS}\n${APPS.masking.classes}`,
    "src/plain.ts": sourceOf({ classes: `import { Tell } from "./parts.js";`, agent: "tools: [Tell]" }),
  });
  rebuild(project);
  project.write({ "dist/parts.js": withoutImports(project.read("dist/parts.js")) });

  expect((await bundled(project, "plain.js")).printed).toMatch(APPS.masking.prints);
});
