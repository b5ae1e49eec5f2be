import {
  Agent,
  Application,
  Compaction,
  CompactionStrategy,
  ExecutionRecordRepository,
  Injectable,
  Router,
  route,
  start,
  Tool,
  TurnLimit,
  Workflow,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import { PlainTextDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { BaseMemoryStrategy, SlidingWindowStrategy } from "agboss/memory";
import { TextFinish } from "../runtime/components.js";

@Compaction({
  name: "queue-compaction",
  strategy: CompactionStrategy.SummaryQueue,
  model: "small",
  prompt: "Sum up in {{language}}.",
  promptVariables: { language: "Dutch" },
  turnsBetweenCompactions: 2,
  summaryQueueLength: 2,
  summaryMaxTokens: 77,
})
export class QueueCompaction {}

@Compaction({
  name: "rolling-compaction",
  strategy: CompactionStrategy.SingleSummary,
  model: "small",
  turnsBetweenCompactions: 2,
})
export class RollingCompaction {}

@Compaction({ name: "no-compaction", strategy: CompactionStrategy.None })
export class NoCompaction {}

/** Asked for "<label> <n>", it gives the label and n more characters. */
@Tool({ name: "find-tool", description: "Finds", input: PlainTextDto, output: PlainTextDto })
export class FindTool {
  run({ text }: PlainTextDto): PlainTextDto {
    const [label, size = "0"] = text.split(" ");
    return { text: `found ${label}${"x".repeat(Number(size))}` };
  }
}

@WorkflowPause({ name: "ask-pause", description: "Asks", input: PlainTextDto, output: PlainTextDto })
export class AskPause {}

@Agent({ name: "chat-agent", model: "m", prompt: "Chat.", tools: [FindTool, AskPause] })
export class ChatAgent {}

@Agent({
  name: "shop-agent",
  model: "m",
  prompt: "Sell.",
  tools: [FindTool, AskPause],
  rememberToolCalls: true,
  maxToolCalls: 60,
})
export class ShopAgent {}

@Injectable({ deps: [ExecutionRecordRepository] })
export class Notes {
  readonly turns: string[] = [];

  constructor(readonly executions: ExecutionRecordRepository) {}
}

/** It writes something else each time, as one that searches might. */
@Injectable({ deps: [Notes] })
export class NotingStrategy extends BaseMemoryStrategy {
  constructor(private readonly notes: Notes) {
    super();
  }

  buildContext({ history, input }) {
    const recalled = { input: `about ${input}`, output: String(Math.random()) };
    return { history: [recalled, ...history.slice(-1)], summaries: ["a note"] };
  }

  updateMemory({ threadId, turn }) {
    this.notes.turns.push(`${threadId} ${turn.number} ${turn.input.text}`);
  }
}

@Injectable()
export class WideStrategy extends SlidingWindowStrategy {
  constructor() {
    super({ turns: 3, summaries: 1 });
  }
}

@Agent({
  name: "noting-agent",
  model: "m",
  prompt: "Note.",
  tools: [AskPause],
  memoryStrategy: NotingStrategy,
})
export class NotingAgent {}

@Agent({ name: "sliding-agent", model: "m", prompt: "Slide.", memoryStrategy: WideStrategy })
export class SlidingAgent {}

@Agent({ name: "typed-agent", model: "m", prompt: "Type.", input: { task: WorkflowStartTextDto } })
export class TypedAgent {}

@Agent({
  name: "rolling-agent",
  model: "m",
  prompt: "Roll.",
  input: { task: WorkflowStartTextDto },
  compaction: RollingCompaction,
})
export class RollingAgent {}

@Router({
  name: "desk-router",
  model: "m",
  routes: [TypedAgent, RollingAgent],
  uncompactedTurns: TurnLimit.ALL,
})
export class DeskRouter {}

@WorkflowStart({ name: "chat-workflow-start", input: WorkflowStartTextDto })
export class ChatStart {}

@WorkflowStart({ name: "shop-workflow-start", input: WorkflowStartTextDto })
export class ShopStart {}

@WorkflowStart({ name: "noting-workflow-start", input: WorkflowStartTextDto })
export class NotingStart {}

@WorkflowStart({ name: "sliding-workflow-start", input: WorkflowStartTextDto })
export class SlidingStart {}

@WorkflowStart({ name: "outer-workflow-start", input: WorkflowStartTextDto })
export class OuterStart {}

@WorkflowStart({ name: "inner-workflow-start", input: WorkflowStartTextDto })
export class InnerStart {}

@Workflow({
  name: "chat-workflow",
  version: "1",
  flow: [start(ChatStart).returns(WorkflowStartTextDto).toAgent(ChatAgent).toFinish(TextFinish)],
})
export class ChatWorkflow {}

@Workflow({
  name: "sliding-workflow",
  version: "1",
  flow: [start(SlidingStart).returns(WorkflowStartTextDto).toAgent(SlidingAgent).toFinish(TextFinish)],
})
export class SlidingWorkflow {}

@Workflow({
  name: "shop-workflow",
  version: "1",
  compaction: NoCompaction,
  uncompactedTurns: 6,
  flow: [
    start(ShopStart).returns(WorkflowStartTextDto).toAgent(ShopAgent).toFinish(TextFinish),
    start(NotingStart).returns(WorkflowStartTextDto).toAgent(NotingAgent).toFinish(TextFinish),
  ],
})
export class ShopWorkflow {}

@Workflow({
  name: "inner-workflow",
  version: "1",
  compaction: NoCompaction,
  flow: [
    start(InnerStart)
      .returns(WorkflowStartTextDto)
      .toRouter(DeskRouter)
      .chooseOne(route(TypedAgent).toFinish(TextFinish), route(RollingAgent).toFinish(TextFinish)),
  ],
})
export class InnerWorkflow {}

@Workflow({
  name: "outer-workflow",
  version: "1",
  flow: [
    start(OuterStart)
      .returns(WorkflowStartTextDto)
      .toWorkflow(InnerWorkflow)
      .returns(WorkflowFinishTextDto)
      .toFinish(TextFinish),
  ],
})
export class OuterWorkflow {}

@Application({
  name: "desk",
  version: "1",
  workflows: [ChatWorkflow, SlidingWorkflow, ShopWorkflow, OuterWorkflow],
  providers: [Notes],
  compaction: QueueCompaction,
  uncompactedTurns: 1,
})
export class Desk {}
