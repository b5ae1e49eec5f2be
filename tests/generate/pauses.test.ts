import { expect, test } from "vitest";
import { DESK, ORDERS, PARTS, project } from "./support.js";

test("a pause goes on a path, and the other generators work around it", async () => {
  const { succeed, read, run } = project(DESK);
  const flow = () => read("src/desk.workflow.ts").replace(/\s+/g, "");

  expect(await succeed("g", "pause", "sign-off")).toContain("Put sign-off-pause after writer-agent");
  expect(read("src/pauses/sign-off.pause.ts")).toContain(
    "input: WorkflowFinishTextDto,\n  output: SignOffAnswerDto,",
  );
  expect(flow()).toContain(".toAgent(Writer).toPause(SignOffPause).returns(SignOffAnswerDto).toFinish(Done)");

  const written = read("src/pauses/sign-off.pause.ts");
  expect(await succeed("g", "pause", "sign-off", "--force")).toContain("keeps its place");
  expect(read("src/pauses/sign-off.pause.ts")).toBe(written);

  await succeed("g", "action", "record", "--after", "sign-off");
  await succeed("g", "router", "gate", "--after", "writer");
  await succeed("g", "agent", "short", "--router", "gate");
  expect(flow()).toContain(
    ".toRouter(GateRouter).chooseOne(route(SignOffPause).returns(SignOffAnswerDto).toAction(RecordAction)",
  );
  expect(await run("check")).toMatchObject({ status: 0 });
});

test("a pause asks about the value on its edge", async () => {
  const { succeed, read } = project(ORDERS);
  await succeed("g", "pause", "price-workflow-pause", "--after", "price");
  expect(read("src/pauses/price-workflow.pause.ts")).toContain("input: QuoteDto,\n  output: PriceAnswerDto,");
});

test("a pause goes into a chain", async () => {
  const { succeed, read } = project({
    "src/parts.ts": PARTS,
    "src/desk.ts": `import { chain, Workflow } from "agboss";
import { Ask, Done, Writer } from "./parts.js";

@Workflow({ name: "desk", version: "1", flow: [chain(Ask, Writer, Done)] })
export class Desk {}
`,
  });
  await succeed("g", "pause", "sure", "--after", "ask-workflow-start");
  expect(read("src/desk.ts")).toContain("chain(Ask, SurePause, Writer, Done)");
  expect(read("src/pauses/sure.pause.ts")).toContain("input: WorkflowStartTextDto,");
});

test("a channel is given to a tool, unless that has one", async () => {
  const { run, succeed, read } = project(ORDERS);

  const refused = await run("g", "channel", "mail", "--tool", "refund-order");
  await succeed("g", "channel", "mail", "--tool", "find-order");

  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("has a channel already") });
  expect(read("src/tools/find-order.tool.ts")).toContain("  channel: MailChannel,\n})");
  expect(await succeed("describe")).toMatch(/find-order-tool.*MailChannel/);
});
