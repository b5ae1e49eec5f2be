import {
  Agent,
  Arbiter,
  BatchParallelStrategy,
  catchError,
  chain,
  from,
  LimitExceededError,
  node,
  parallel,
  Router,
  SpawnPolicy,
  start,
  Workflow,
  type WorkflowDefinition,
  WorkflowFinish,
  workflowOf,
  WorkflowSettings,
  WorkflowStart,
  route,
} from "agboss";
import { listOf, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { replyWith, routeTo } from "agboss/testing";
import { usd } from "agboss/units";
import { expect } from "vitest";
import { testWith } from "../engines/engine.js";
import { PriceDto, Report, scopeOf, TaskDto, TasksStart, TaskStart } from "./components.js";

// Flows of agents. The language model is scripted.

const model = "scripted";
const defaults = {
  models: { temperature: 0 },
  router: { kind: "jev", model },
  history: { limit: 5 },
} as const;
const question = { text: "What should we build?" };
const inputOf = (llm, call = 0) => llm.requests[call].messages.at(-1).text;

@WorkflowStart({ name: "chat-workflow-start", input: WorkflowStartTextDto })
export class ChatStart {}

@WorkflowFinish({ name: "chat-workflow-finish", output: WorkflowFinishTextDto })
export class ChatFinish {}

@Agent({ name: "planner-agent", description: "Plans", prompt: "Plan.", model })
export class Planner {}

@Agent({ name: "writer-agent", description: "Writes", prompt: "Write.", model })
export class Writer {}

@Agent({ name: "critic-agent", description: "Criticises", prompt: "Criticise.", model })
export class Critic {}

@Router({
  name: "main-router",
  maxVisits: 3,
  routes: [Writer, Critic, { target: ChatFinish, prompt: "The work is done." }],
})
export class Main {}

@Workflow({
  name: "paths-workflow",
  version: "1",
  defaults,
  flow: [
    start(ChatStart)
      .returns(WorkflowStartTextDto)
      .toAgent(Planner)
      .toRouter(Main)
      .chooseOne(route(Writer).toRouter(Main), route(Critic).toRouter(Main), route(ChatFinish)),
  ],
})
export class InPaths {}

@Workflow({
  name: "transitions",
  version: "1",
  defaults,
  flow: [chain(ChatStart, Planner, Main), from(Main).routes(), from(Writer, Critic).next(Main)],
})
export class InTransitions {}

for (const workflow of [InPaths, InTransitions]) {
  testWith(workflow)(
    `one workflow takes the same path in both notations: ${workflow.name}`,
    async ({ app, mockLlm }) => {
      mockLlm(Planner).thenReturn(replyWith("A plan"));
      mockLlm(Main).thenReturn(routeTo(Critic), routeTo(Writer), routeTo(ChatFinish));
      mockLlm(Critic).thenReturn(replyWith("Too vague"));
      mockLlm(Writer).thenReturn(replyWith("The text"));
      const result = await app.execute(ChatStart, question);

      expect(result).toFollowPath([ChatStart, Planner, Main, Critic, Main, Writer, Main, ChatFinish]);
      expect(result).toFinishWith(ChatFinish, { text: "The text" });
      expect(inputOf(mockLlm(Writer))).toBe(
        "What should we build?\n\n### from planner-agent\nA plan\n\n### from critic-agent\nToo vague",
      );
      expect(workflowOf(workflow).bounds).toEqual({ steps: 7, modelCalls: 12 + 3 * 13 });
    },
  );
}

@Router({ name: "team", routes: [{ target: parallel(Writer, Critic), prompt: "Both are needed." }, Writer] })
export class Team {}

export const SecondDraft = node(Writer, "second-draft");

@Workflow({
  name: "teamwork",
  version: "1",
  defaults,
  flow: [
    chain(ChatStart, Team),
    from(Team).routes(),
    from(Writer, Critic).join(SecondDraft),
    from(SecondDraft).next(ChatFinish),
  ],
})
export class Teamwork {}

testWith(Teamwork)(
  "a model may choose a parallel route, and a class may have a second place",
  async ({ app, mockLlm }) => {
    mockLlm(Team).thenReturn(routeTo(Writer, Critic));
    mockLlm(Writer).thenReturn(replyWith("First"), replyWith("Second"));
    mockLlm(Critic).thenReturn(replyWith("Notes"));
    const result = await app.execute(ChatStart, question);

    expect(result).toFollowPath([ChatStart, Team, Writer, Critic, SecondDraft, ChatFinish]);
    expect(result).toFinishWith(ChatFinish, { text: "Second" });
  },
);

@BatchParallelStrategy()
export class Topics {
  extract({ contributions }) {
    return contributions.at(-1).text.split(", ");
  }
}

@Agent({ name: "researcher", prompt: "Research {{item}}.", model })
export class Researcher {}

@Workflow({
  name: "research",
  version: "1",
  flow: [
    chain(ChatStart, Planner),
    from(Planner).batchParallel(Researcher, Topics, { concurrencyLimit: 2, batchSize: 1, maxItems: 4 }),
    chain(Researcher, Writer, ChatFinish),
  ],
})
export class Research {}

testWith(Research)("an agent reads its batch as {{item}}, which stays text", async ({ app, mockLlm }) => {
  mockLlm(Planner).thenReturn(replyWith("tea, {{item}} $&"));
  mockLlm(Researcher).always(({ messages }) => replyWith(`Did: ${messages[0].text}`));
  mockLlm(Writer).thenReturn(replyWith("Report"));
  await app.execute(ChatStart, question);

  expect(inputOf(mockLlm(Writer))).toContain(
    "### from researcher\nDid: Research tea.\n\n### from researcher\nDid: Research {{item}} $&.",
  );
  expect(workflowOf(Research).bounds).toEqual({ steps: 6, modelCalls: 72 });
});

const pricing = { prompt: "Name a price.", model, input: { task: TaskDto }, output: PriceDto };

@Agent({ ...pricing, name: "quick-agent" })
export class Quick {}

@Agent({ ...pricing, name: "careful-agent", description: "Takes its time" })
export class Careful {}

@Agent({ ...pricing, name: "slow-agent" })
export class Slow {}

@Workflow({
  name: "pricing-workflow",
  version: "1",
  flow: [
    start(TasksStart)
      .returns(listOf(TaskDto))
      .toParallelAgents(Quick, { maxItems: 5 })
      .join()
      .returns(listOf(PriceDto))
      .toFinish(Report),
  ],
})
export class Pricing {}

testWith(Pricing)("an agent for each item reads that item as its field", async ({ app, mockLlm }) => {
  mockLlm(Quick).thenReturn(replyWith({ cents: 1 }), replyWith({ cents: 2 }));
  const result = await app.execute(TasksStart, [{ task: "mug" }, { task: "pot" }]);

  expect(scopeOf(result)).toEqual({ prices: [{ cents: 1 }, { cents: 2 }] });
  expect(inputOf(mockLlm(Quick), 1)).toBe('### task (from tasks-workflow-start)\n{"task":"pot"}');
});

@Router({
  name: "panel-router",
  input: { task: TaskDto },
  routes: [{ target: Quick, spawn: SpawnPolicy.Always }, Careful, Slow],
})
export class Panel {}

@Arbiter({
  name: "fair-arbiter",
  prompt: "You check prices.",
  criteria: [
    { agent: Quick, prompt: "It is no guess." },
    { agent: Careful, prompt: "It is reasoned." },
    { agent: Slow, prompt: "It is on time." },
  ],
})
export class Fair {}

@Workflow({
  name: "panel-workflow",
  version: "1",
  defaults,
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toRouter(Panel)
      .toParallelAgents(Quick, Careful, Slow)
      .acceptedBy(Fair)
      .joinQuorum({ min: 1 })
      .returns(PriceDto)
      .toFinish(Report),
  ],
})
export class PanelWorkflow {}

const never = () => new Promise<never>(() => {});

testWith(PanelWorkflow)(
  "a model picks the branches, a model judges them, and an aborted call counts in the spend",
  async ({ app, mockLlm }) => {
    mockLlm(Panel).thenReturn(routeTo(Careful, Slow));
    mockLlm(Quick).thenReturn(replyWith({ cents: 1 }));
    mockLlm(Careful).thenReturn(replyWith({ cents: 2 }));
    mockLlm(Slow).thenReturn(never);
    mockLlm(Fair).always(({ messages }) => replyWith(messages[0].text.includes("It is reasoned.")));
    const result = await app.execute(TaskStart, { task: "mug" });

    expect(scopeOf(result).price).toEqual({ cents: 2 });
    expect(mockLlm(Panel).requests[0].messages[0].text).toMatch(
      /routes:\n- careful-agent: Takes its time\n- slow-agent$/,
    );
    expect(inputOf(mockLlm(Fair))).toBe(
      '### task (from task-workflow-start)\n{"task":"mug"}\n\n### answer (from quick-agent)\n{"cents":1}',
    );
    expect(result.spend.trace.filter(({ costUsd }) => costUsd === undefined)).toContainEqual({
      caller: "slow-agent",
      category: "agents",
      model,
    });
    expect(result.spend.calls).toBe(6);
    expect(workflowOf(PanelWorkflow).bounds).toEqual({ steps: 4, modelCalls: 1 + 3 * 13 });
  },
);

@WorkflowStart({ name: "inner-start", input: WorkflowStartTextDto })
export class InnerStart {}

@Workflow({ name: "inner", version: "1", flow: [chain(InnerStart, Critic, ChatFinish)] })
export class Inner {}

@Workflow({
  name: "thrifty",
  version: "1",
  flow: [
    chain(ChatStart, Planner, Inner, Writer, ChatFinish),
    catchError(Writer, LimitExceededError).next(ChatFinish),
  ],
})
export class Thrifty implements WorkflowDefinition {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { steps: 6, cost: usd(0.3) } })
      .build();
  }
}

testWith(Thrifty)(
  "a cost limit counts a nested workflow's calls, and refuses the next call",
  async ({ app, mockLlm }) => {
    mockLlm(Planner).thenReturn(replyWith("A plan").costing(usd(0.1)));
    mockLlm(Critic).thenReturn(replyWith("Notes").costing(usd(0.2)));
    const result = await app.execute(ChatStart, question);

    expect(result).toFinishWith(ChatFinish, { text: "Notes" });
    expect(result.spend).toMatchObject({ totalUsd: 0.3, calls: 2 });
    expect(mockLlm(Writer).requests).toEqual([]);
  },
);

export class Ticket {
  @Text() id!: string;
  @Text() text!: string;
}

@WorkflowStart({ name: "ticket", input: Ticket })
export class TicketStart {}

@Workflow({ name: "tickets", version: "1", flow: [chain(TicketStart, Writer, ChatFinish)] })
export class Tickets {}

testWith(Tickets)(
  "an agent without input reads every field of a start that has more than text",
  async ({ app, mockLlm }) => {
    mockLlm(Writer).thenReturn(replyWith("On it"));
    await app.execute(TicketStart, { id: "T-7", text: "It leaks" });
    expect(inputOf(mockLlm(Writer))).toBe('{"id":"T-7","text":"It leaks"}');
  },
);
