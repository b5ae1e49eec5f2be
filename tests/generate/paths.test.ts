import { expect, test } from "vitest";
import { DESK, ORDERS, PARTS, project } from "./support.js";

test("an agent gets its files, a route and a path, and the types know it", async () => {
  const { succeed, read } = project(ORDERS);

  const printed = await succeed("generate", "agent", "billing-agent", "--workflow", "orders-workflow");

  expect(printed).toContain("create src/agents/billing.prompt.md");
  expect(printed).toContain("Put billing-agent behind question-router, leading to answer-workflow-finish");
  expect(read("src/routers/question.router.ts")).toContain(
    `    { target: BillingAgent, prompt: "The request is about billing." },\n  ],`,
  );
  expect(read("src/orders.workflow.ts")).toContain(
    "        route(BillingAgent).toFinish(AnswerWorkflowFinish),\n      ),",
  );
  expect(read(".agboss/types.d.ts")).toContain("interface BillingAgent");
});

test("a typed path takes an agent, an action and a router, and gives the result that it gave", async () => {
  const { succeed, read } = project(ORDERS);

  const printed = await succeed("g", "agent", "fraud", "--router", "review");
  await succeed("g", "action", "audit", "--after", "confirm-action");
  await succeed("g", "router", "intake", "--after", "order-workflow-start");
  const run = await succeed("run", "order-workflow-start", "--input", "@order.json");

  expect(printed).toContain("have ReviewRouter.route return FraudAgent");
  expect(read("src/agents/fraud.agent.ts")).toContain(
    "  input: { quote: QuoteDto },\n  output: OrderOutcomeDto,",
  );
  expect(run).toContain(
    "intake-router → price-action → review-router → charge-action → confirm-action → audit-action → order-",
  );
  expect(run).toContain("paid");
});

test("a tool, a service and a workflow are listed where they belong", async () => {
  const { succeed, read, files } = project(ORDERS);

  await succeed("g", "tool", "date", "--agent", "policy");
  await succeed("g", "service", "stock-repository");
  await succeed("g", "workflow", "support");

  expect(read("src/agents/policy.agent.ts")).toContain("  tools: [DateTool],\n})");
  expect(files()).toHaveProperty(["src/tools/date.tool.test.ts"]);
  expect(read("src/orders.workflow.ts")).toContain("50_000),\n    StockRepository,\n  ],");
  expect(read("src/shop.application.ts")).toContain("OrdersWorkflow");
  expect(await succeed("describe", "support-workflow")).toContain("support-workflow-agent");
});

test("without a router an agent goes before the finish, and a new router gets the model that it needs", async () => {
  const { succeed, read } = project(DESK);

  const printed = await succeed("g", "agent", "proof");
  await succeed("g", "router", "triage");
  await succeed("g", "agent", "legal");

  expect(printed).toContain("desk-workflow has no router");
  expect(printed).toContain("need a script for it: mockLlm(ProofAgent)");
  expect(printed).toContain("Put proof-agent after writer-agent and before done-workflow-finish");
  expect(read("src/routers/triage.router.ts")).toContain(`model: "local/small"`);
  expect(read("src/routers/triage.router.ts")).toContain("{ target: Writer }");
  expect(read("src/desk.workflow.ts")).toContain("route(LegalAgent).toFinish(Done)");
});

test("an arbiter is attached to a quorum, or says that it is not", async () => {
  const { succeed, read, write } = project(DESK);
  expect(await succeed("g", "arbiter", "tone")).toContain("tone-arbiter is not attached yet");

  write({
    "src/desk.workflow.ts": DESK["src/desk.workflow.ts"]
      .replace("Done, Writer", "Done, Editor, Writer")
      .replace("{ WorkflowStartTextDto }", "{ WorkflowFinishTextDto, WorkflowStartTextDto }")
      .replace(
        ".toAgent(Writer)",
        ".toParallelAgents(Writer, Editor).joinQuorum({ min: 1 }).returns(WorkflowFinishTextDto)",
      ),
  });
  await succeed("g", "arbiter", "length");

  expect(read("src/desk.workflow.ts")).toMatch(/\.acceptedBy\(LengthArbiter\)\s+\.joinQuorum/);
  expect(read("src/arbiters/length.arbiter.ts")).toContain("@OnAnswer(Writer)\n  fromWriter()");
  expect(read("src/arbiters/length.arbiter.ts")).toContain("@OnAnswer(Editor)\n  fromEditor()");
});

test("a flow in another file is edited there, and lists in constants are spread", async () => {
  const { succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/flows/main.ts": `import * as agboss from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { Ask, Done as Finish, Editor } from "../parts.js";

export const FLOW = [agboss.start(Ask).returns(WorkflowStartTextDto).toAgent(Editor).toFinish(Finish)];
`,
    "src/desk.workflow.ts": `import { Injectable, Workflow } from "agboss";
import { FLOW } from "./flows/main.js";

@Injectable()
export class Mail {}
const providers = [Mail];

@Workflow({ name: "desk-workflow", version: "1", flow: FLOW, providers })
export class Desk {}
`,
  });

  await succeed("g", "router", "triage");
  await succeed("g", "agent", "legal");
  await succeed("g", "service", "stock");

  expect(read("src/flows/main.ts")).toContain("agboss.route(LegalAgent).toFinish(Finish)");
  expect(read("src/desk.workflow.ts")).toContain("providers: [...providers, StockService] }");
});

const SORTING = {
  "src/parts.ts": PARTS,
  "src/sort.workflow.ts": `import { Action, action, caseOf, oneOf, start, variant, Workflow, WorkflowStart } from "agboss";
import { Text, WorkflowFinishTextDto } from "agboss/dto";
import { Done } from "./parts.js";

export class Letter { @Text() body!: string; }
export class Parcel { @Text() label!: string; }

@WorkflowStart({ name: "letter-workflow-start", input: Letter })
export class LetterStart {}
@WorkflowStart({ name: "parcel-workflow-start", input: Parcel })
export class ParcelStart {}

@Action({ name: "log-action" })
export class Log { execute() {} }
@Action({ name: "sort-action", output: oneOf(Letter, Parcel) })
export class Sort { execute() { return variant(Letter, { body: "" }); } }
@Action({ name: "reply-action", output: WorkflowFinishTextDto })
export class Reply { execute() { return { text: "" }; } }

@Workflow({
  name: "sort-workflow",
  version: "1",
  flow: [
    start(LetterStart).returns(Letter).toAction(Log),
    start(ParcelStart).returns(Parcel).toAction(Log),
    action(Log).toAction(Sort).returns(oneOf(Letter, Parcel)).switch(caseOf(Letter).toAction(Reply), caseOf(Parcel).toAction(Reply)),
    action(Reply).returns(WorkflowFinishTextDto).toFinish(Done),
  ],
})
export class Sorting {}
`,
};

test("an agent that several typed starts lead to reads what each may have given", async () => {
  const { succeed, read } = project(SORTING);

  await succeed("g", "router", "triage", "--after", "log");
  await succeed("g", "agent", "faq", "--router", "triage");

  expect(read("src/agents/faq.agent.ts")).toContain(
    "input: { letter: optional(Letter), parcel: optional(Parcel) }",
  );
});

test("--after a step that ends in a switch is refused", async () => {
  const { status, stderr } = await project(SORTING).run("g", "action", "audit", "--after", "sort");

  expect(stderr).toContain("Nothing can be put after sort-action: it ends in a `.switch`.");
  expect(stderr).not.toMatch(/one of .*sort-action/);
  expect(status).toBe(1);
});
