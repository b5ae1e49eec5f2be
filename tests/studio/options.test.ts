import { expect, it } from "vitest";
import { agboss } from "../cli/agboss.js";
import { greetingWorkflow } from "../support/greeting.js";
import { studioOf } from "./studio.js";

const EMAIL = "ada@example.com";

const MAIL = `import { Action, Agent, pii, PiiAction, PiiGroup, PiiPolicy, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

@PiiPolicy({ name: "contact-pii-policy", rules: [pii(PiiGroup.Contact, PiiAction.replaceWithKind())] })
export class ContactPolicy {}

@Agent({ name: "mail-agent", prompt: "Answer at length.", model: "scripted" })
export class MailAgent {}

@Action({ name: "sign-action", output: WorkflowFinishTextDto })
export class Sign { execute() { return { text: "Write to ${EMAIL}" }; } }

@WorkflowStart({ name: "ask-workflow-start", input: WorkflowStartTextDto })
export class AskStart {}

@WorkflowStart({ name: "mail-workflow-start", input: WorkflowStartTextDto })
export class MailStart {}

@WorkflowFinish({ name: "mail-workflow-finish", output: WorkflowFinishTextDto })
export class Mailed {}

@Workflow({
  name: "mail-workflow",
  version: "1",
  flow: [
    start(AskStart).returns(WorkflowStartTextDto).toAgent(MailAgent).toFinish(Mailed),
    start(MailStart).returns(WorkflowStartTextDto).toAction(Sign).returns(WorkflowFinishTextDto).toFinish(Mailed),
  ],
  piiPolicies: [ContactPolicy],
})
export class MailWorkflow {}
`;

const studio = studioOf(
  {
    "src/greet.ts": greetingWorkflow(),
    "src/mail.ts": MAIL,
    "profiles/mail-workflow/brief.yaml": "version: 1-brief\nprompts:\n  mail-agent: Answer briefly.\n",
  },
  ...["--tenant", "north", "--profile", "brief"],
);

it("runs each workflow of a project without an application, for its tenant alone", async () => {
  const cli = (...args: string[]) => agboss({ cwd: studio.project.directory }, ...args, "--json");
  const other = JSON.parse((await cli("run", "greet-workflow-start")).stdout).executionId;
  const id = await studio.start({ workflow: "greet-workflow", start: "greet-workflow-start", input: {} });
  expect((await studio.runWhen(id, "finished")).output).toEqual({ text: "Hello, world!" });
  expect((await studio.call("/api/runs")).body.runs).toMatchObject([{ id }]);
  expect((await studio.call(`/api/runs/${other}`)).status).toBe(404);
  expect((await cli("runs", "--tenant", "north")).stdout).toContain(id);
});

it("shows the profile's prompt", async () => {
  const nodes = (await studio.state()).built.flows.flatMap((flow) => flow.nodes);
  expect(nodes.find(({ name }) => name === "mail-agent").prompt).toBe("Answer briefly.");
});

it("applies the workflow's PII policy to a run's input and output", async () => {
  const input = { text: `Write to ${EMAIL}` };
  const run = await studio.runWhen(
    await studio.start({ workflow: "mail-workflow", start: "mail-workflow-start", input }),
    "finished",
  );
  expect([run.input.text, run.output.text]).toEqual([
    expect.stringContaining("Write to"),
    expect.stringContaining("Write to"),
  ]);
  expect(JSON.stringify(run)).not.toContain(EMAIL);
});
