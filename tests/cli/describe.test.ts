import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sharedProject } from "../support/project.js";
import { agboss, WITHOUT_TYPESCRIPT } from "./agboss.js";

const dtos = (...names: string[]) =>
  names.map((name) => `export class ${name}Dto { @Text() text!: string; }`).join("\n");
const component = (decorator: string, name: string, options: string, body = "") =>
  `@${decorator}({ name: "${name.replace(/\B[A-Z]/g, "-$&").toLowerCase()}", description: "For a test", ${options} })
  export class ${name} { ${body} }`;
const action = (name: string, options: string) =>
  component("Action", name, options, "execute(): never { throw new Error(); }");
const agent = (name: string, options: string) =>
  component("Agent", name, `prompt: "Go.", model: "m", maxModelCalls: 2, ${options}`);

const SOURCE = `import { Action, Agent, Arbiter, BatchParallelStrategy, caseOf, FailurePolicy, from, Injectable, listOf, oneOf } from "agboss";
import { start, toAction, Tool, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { StepFailureDto, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { seconds } from "agboss/units";

${dtos("Topic", "Draft", "Notes", "Approval", "Page", "Summary", "Title")}
@Injectable() export class LibraryService {}
${component("Tool", "SearchTool", "input: TopicDto, output: PageDto, deps: [LibraryService]", "constructor(readonly library: LibraryService) {} run(): never { throw new Error(); }")}

${component("WorkflowStart", "ResearchWorkflowStart", "input: TopicDto")}
${action("FindAction", "input: { topic: TopicDto }, output: listOf(PageDto)")}
${agent("ReadAgent", "input: { page: PageDto }, output: SummaryDto, tools: [SearchTool]")}
${action("MergeAction", "input: { all: listOf(SummaryDto), lost: listOf(StepFailureDto) }, output: NotesDto")}
${component("WorkflowFinish", "ResearchWorkflowFinish", "output: NotesDto")}
@Workflow({ name: "research-workflow", version: '2 "beta" <b>#1;\\u001b', providers: [LibraryService], flow: [
  start(ResearchWorkflowStart).returns(TopicDto)
    .toAction(FindAction).returns(listOf(PageDto))
    .toParallelAgents(ReadAgent, { maxItems: 10, maxConcurrency: 3, failure: FailurePolicy.Skip }).join()
    .returns(listOf(SummaryDto)).returns(listOf(StepFailureDto))
    .toAction(MergeAction).returns(NotesDto).toFinish(ResearchWorkflowFinish),
] })
export class ResearchWorkflow {}

${component("WorkflowStart", "EssayWorkflowStart", "input: TopicDto")}
${agent("WriteAgent", "input: { notes: NotesDto }, output: DraftDto, maxVisits: 3")}
${action("EditAction", "input: { draft: DraftDto }, output: oneOf(NotesDto, ApprovalDto)")}
${action("RescueAction", "input: { why: StepFailureDto }, output: DraftDto")}
${agent("TitleAgent", "input: { draft: DraftDto }, output: TitleDto")}
${component("Arbiter", "TitleArbiter", 'model: "m", prompt: "Judge.", criteria: [{ agent: TitleAgent, prompt: "Short?" }]')}
${action("PrintAction", "input: { draft: DraftDto, titles: listOf(TitleDto) }, output: DraftDto")}
${component("WorkflowFinish", "EssayWorkflowFinish", "output: DraftDto")}
@Workflow({ name: "essay-workflow", version: "1", flow: [
  start(EssayWorkflowStart).returns(TopicDto)
    .toWorkflow(ResearchWorkflow).returns(NotesDto)
    .toAgent(WriteAgent).onError(Error, toAction(RescueAction).returns(DraftDto).toFinish(EssayWorkflowFinish)).returns(DraftDto)
    .toAction(EditAction).returns(oneOf(NotesDto, ApprovalDto)).switch(
      caseOf(NotesDto).toAgent(WriteAgent),
      caseOf(ApprovalDto).toParallelAgents(TitleAgent, TitleAgent)
        .acceptedBy(TitleArbiter).joinQuorum({ min: 1, max: 2, deadline: seconds(5) }).returns(listOf(TitleDto))
        .toAction(PrintAction).returns(DraftDto).toFinish(EssayWorkflowFinish),
    ),
] })
export class EssayWorkflow {}

${component("WorkflowStart", "BatchStart", "input: WorkflowStartTextDto")}
@BatchParallelStrategy() export class LinesStrategy { extract(): string[] { return []; } }
${agent("LineAgent", "")}
${component("WorkflowFinish", "BatchFinish", "output: WorkflowFinishTextDto")}
@Workflow({ name: "batch", version: "1", flow: [
  from(BatchStart).batchParallel(LineAgent, LinesStrategy, { concurrencyLimit: 2, batchSize: 1 }),
  from(LineAgent).next(BatchFinish),
] })
export class Batch {}

throw new Error("Describing a project runs none of its code.");
`;

const project = sharedProject({ "src/essay.ts": SOURCE });
const cwd = project.directory;
afterAll(project.remove);
beforeAll(async () => {
  expect(await agboss({ cwd }, "build")).toMatchObject({ status: 0, stdout: "" });
});

async function described(...args: string[]) {
  const { status, stdout, stderr } = await agboss({ cwd, env: WITHOUT_TYPESCRIPT }, "describe", ...args);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

describe("describe", () => {
  it("draws each workflow as a tree", async () => {
    await expect(await described()).toMatchFileSnapshot("describe.expected.txt");
  });

  it("names only the producers whose value can reach a node", async () => {
    const { workflows } = JSON.parse(await described("essay-workflow", "--json"));
    const producers = workflows.flatMap(({ nodes }) =>
      nodes.flatMap(({ name, inputs }) => inputs.map((input) => [`${name} ${input.shape}`, input.producers])),
    );
    expect(workflows.map(({ name }) => name)).toEqual(["essay-workflow", "research-workflow"]);
    expect(Object.fromEntries(producers)).toMatchObject({
      "write-agent NotesDto": ["edit-action", "research-workflow"],
      "edit-action DraftDto": ["write-agent"],
      "essay-workflow-finish DraftDto": ["print-action", "rescue-action"],
      "rescue-action StepFailureDto": ["write-agent"],
      "print-action listOf(TitleDto)": ["title-agent"],
      "read-agent PageDto": ["find-action"],
      "merge-action listOf(SummaryDto)": ["read-agent"],
      "merge-action listOf(StepFailureDto)": ["read-agent"],
    });
  });

  it("draws the same edges in Mermaid, and keeps the project's text as text", async () => {
    const [chart, json] = await Promise.all([described("--mermaid"), described("--json")]);
    const edges = JSON.parse(json).workflows.flatMap(({ nodes }) => nodes.flatMap((node) => node.edges));
    expect(chart.match(/ -\.?->/g)).toHaveLength(edges.length);
    expect(chart).toContain('["research-workflow 2 #34;beta#34; #60;b#62;#35;1#59;#27;, at most');
    const declared = chart.match(/^ {4}\w+(?=[[({])/gm)?.map((id) => id.trim());
    expect(declared).toEqual(expect.arrayContaining(chart.match(/\bw\d+n\w+/g) ?? []));
  });

  it("suggests a workflow for a name that it does not know", async () => {
    expect(await agboss({ cwd }, "describe", "esay-workflow")).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('Did you mean "essay-workflow"?'),
    });
  });
});
