import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, TSCONFIG } from "../support/project.js";
import { SHOP } from "./shop.js";
import { builtProject, partsOf, runScript } from "./support.js";

test("the examples of docs/components.md build and run as one project", async () => {
  const page = readFileSync(join(REPOSITORY, "docs/components.md"), "utf8");
  const project = builtProject({
    "src/desk.ts": [...page.matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => code).join("\n"),
    "main.js": `
import { createApp } from "agboss";
import { Desk, RequestStart } from "./dist/desk.js";

const app = await createApp(Desk);
console.log(JSON.stringify((await app.execute(RequestStart, { isbn: "9780141439518" })).output));
await app.close();
`,
  });
  expect(await runScript(project, "main.js")).toEqual({ days: 21 });
});

const TRANSITIONS = {
  Linear: "from(Ask).next(Plan), from(Plan).next(Write), from(Write).next(Reply)",
  Chained: "chain(Ask, Plan, Write, Reply)",
  Routed: "from(Ask).next(Pick), from(Pick).routes(), from(Plan, Write).next(Pick)",
  Spread:
    "from(Ask).next(Fan), from(Fan).routes(), from(Plan, Write, Check).join(Audit), from(Audit).next(Reply)",
  Joined: "from(Ask).nextParallel(Plan, Check), from(Plan, Check).join(Write), from(Write).next(Reply)",
  Batched:
    "from(Ask).batchParallel(Study, Lines, { concurrencyLimit: 3, batchSize: 2 }), chain(Study, Write, Reply)",
  Voted:
    "from(Ask).nextParallel(Plan, Write, Check), from(Plan, Write, Check).joinQuorum(Majority, { min: 2, max: 3, timeoutSeconds: 9 }).routes(Reply)",
  Caught:
    "chain(Ask, Write, Reply), catchError(Write, LimitExceededError).next(Check), catchError(Write).compensateWith(Audit), from(Check, Audit).next(Reply)",
  Repeated: "chain(Ask, Write, rewrite), from(rewrite).next(Reply)",
  Nesting: "from(Ask).next(Check), from(Check).next(Chained), from(Chained).next(Reply)",
};

test("every form of transition builds", () => {
  const agents = ["Plan", "Write", "Check"].map(
    (name) => `@Agent({ name: "${name}", model: "test/chat", prompt: "${name}." }) export class ${name} {}`,
  );
  const workflows = Object.entries(TRANSITIONS).map(
    ([name, flow]) => `
@Workflow({ name: "${name}", version: "1", flow: [${flow}], defaults })
export class ${name} implements WorkflowDefinition {
  settings() { return WorkflowSettings.builder().limits({ perRun: { steps: 9, cost: usd(0.5) } }).build(); }
}`,
  );
  const parts = partsOf(
    builtProject({
      "src/all.ts": `
import { type ActionContext, Agent, BatchParallelStrategy, catchError, chain, from, LimitExceededError, node, optional, parallel, QuorumRouter, Router, Workflow, WorkflowAction, type WorkflowDefinition, WorkflowFinish, WorkflowSettings, WorkflowStart, type WorkflowState } from "agboss";
import { WorkflowFinishText, WorkflowStartText } from "agboss/dto";
import { usd } from "agboss/units";

const defaults = { models: { temperature: 1 }, router: { kind: "jev", model: "test/chat" }, history: { limit: 2 } } as const;

@WorkflowStart({ name: "ask", description: "A question", input: WorkflowStartText })
export class Ask { declare readonly input: WorkflowStartText; }
@WorkflowFinish({ name: "reply", description: "Its answer", output: WorkflowFinishText })
export class Reply {}
${agents.join("\n")}
const rewrite = node(Write, "rewrite");
@Agent({ name: "study", model: "test/chat", prompt: "Study {{item}}." }) export class Study {}
@Router({ name: "pick", maxVisits: 4, routes: [Plan, Write, Reply] }) export class Pick {}
@Router({ name: "fan", routes: [parallel(Plan, Write), optional(Check)] }) export class Fan {}
@WorkflowAction({ name: "audit" })
export class Audit {
  execute(_state: unknown, ctx: ActionContext) { return { key: ctx.run.runId + ctx.run.threadId + ctx.idempotencyKey }; }
}
@BatchParallelStrategy() export class Lines { extract(state: WorkflowState) { return state.task.split(","); } }
@QuorumRouter({ name: "majority" }) export class Majority { filterVote() { return true; } route() { return Reply; } }
${workflows.join("\n")}`,
    }),
  );
  expect(parts.Chained.graph).toEqual(parts.Linear.graph);
  expect(Object.keys(TRANSITIONS).filter((name) => parts[name].bounds.unbounded.length > 0)).toEqual([
    "Batched",
  ]);
});

test.for([
  { experimentalDecorators: true, emitDecoratorMetadata: true, useDefineForClassFields: false },
  {
    verbatimModuleSyntax: true,
    isolatedModules: true,
    declaration: true,
    exactOptionalPropertyTypes: true,
    noUnusedLocals: true,
  },
  { target: "es2020", module: "esnext", moduleResolution: "bundler" },
])("a project builds and runs with %j", async (options) => {
  const project = builtProject({
    ...SHOP,
    "tsconfig.json": { ...TSCONFIG, compilerOptions: { ...TSCONFIG.compilerOptions, ...options } },
    "main.js": `
import { createApp } from "agboss";
import { OrderStart } from "./dist/ends.js";
import { Shop } from "./dist/shop.js";

const app = await createApp(Shop);
console.log(JSON.stringify((await app.execute(OrderStart, { id: "a" })).output));
await app.close();
`,
  });
  expect(await runScript(project, "main.js")).toEqual({ total: 5 });
});
