import {
  Action,
  Agent,
  Application,
  AutoApproveChannel,
  Channel,
  ChannelOf,
  ChannelOutcome,
  ChannelRole,
  Clock,
  Injectable,
  listOf,
  PauseAnswerer,
  start,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowPause,
  WorkflowStart,
} from "agboss";
import { Flag, Integer, ListOf, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { minutes } from "agboss/units";

export class RefundDto {
  @Integer() cents!: number;
  @Text({ sensitive: true }) iban!: string;
}

export class PaidDto {
  @Integer() paid!: number;
}

export class ConsentDto {
  @Flag() agreed!: boolean;
}

/** It contains itself, and has a field that is named like an option of a call. */
export class TopicDto {
  @Text() thread!: string;
  @ListOf(() => TopicDto) replies!: TopicDto[];
}

@Channel({ name: "counter-channel" })
export class CounterChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@ChannelRole({ name: "manager", approves: RefundDto, answeredBy: PauseAnswerer.Channel })
export abstract class Manager extends ChannelOf<Manager> {}

@Channel({ name: "manager-channel" })
export class ManagerChannel extends Manager {
  send(): ChannelOutcome<Manager> {
    return ChannelOutcome.awaitReply();
  }
}

const PAYMENT = { description: "Pays", input: RefundDto, output: PaidDto };

export class Payment {
  run({ cents }: RefundDto): PaidDto {
    if (process.argv[1].endsWith("host.js")) {
      console.log("a stray line");
      process.stdout.write("and half of one");
    }
    return { paid: cents };
  }
}

@Tool({ ...PAYMENT, name: "refund-tool", channel: CounterChannel })
export class RefundTool extends Payment {}

@Tool({ ...PAYMENT, name: "bonus-tool", channel: Manager })
export class BonusTool extends Payment {}

@Tool({ ...PAYMENT, name: "tip-tool", channel: AutoApproveChannel })
export class TipTool extends Payment {}

@Agent({ name: "clerk-agent", model: "scripted", prompt: "Help.", tools: [RefundTool, BonusTool, TipTool] })
export class ClerkAgent {}

@WorkflowStart({
  name: "chat-workflow-start",
  description: "Talks to the clerk",
  input: WorkflowStartTextDto,
})
export class ChatStart {}

@WorkflowFinish({ name: "chat-workflow-finish", output: WorkflowFinishTextDto })
export class ChatFinish {}

@Workflow({
  name: "chat-workflow",
  version: "1",
  flow: [start(ChatStart).returns(WorkflowStartTextDto).toAgent(ClerkAgent).toFinish(ChatFinish)],
})
export class ChatWorkflow {}

@Action({ name: "total-action", input: { refunds: listOf(RefundDto) }, output: PaidDto })
export class TotalAction {
  execute({ refunds }: { refunds: { value: readonly RefundDto[] } }): PaidDto {
    const paid = refunds.value.reduce((sum, { cents }) => sum + cents, 0);
    if (paid < 0) throw new Error("The till is short.");
    return { paid };
  }
}

@WorkflowStart({ name: "total-workflow-start", input: listOf(RefundDto) })
export class TotalStart {}

@WorkflowFinish({ name: "total-workflow-finish", output: PaidDto })
export class TotalFinish {}

@Workflow({
  name: "total-workflow",
  version: "1",
  flow: [
    start(TotalStart).returns(listOf(RefundDto)).toAction(TotalAction).returns(PaidDto).toFinish(TotalFinish),
  ],
})
export class TotalWorkflow {}

@WorkflowPause({
  name: "consent-pause",
  description: "Asks for consent",
  input: RefundDto,
  output: ConsentDto,
})
export class ConsentPause {}

@WorkflowPause({
  name: "hasty-pause",
  description: "Does not wait long",
  input: RefundDto,
  output: ConsentDto,
  expiresAfter: minutes(30),
})
export class HastyPause {}

@WorkflowStart({ name: "consent-workflow-start", input: RefundDto })
export class ConsentStart {}

@WorkflowStart({ name: "hasty-workflow-start", input: RefundDto })
export class HastyStart {}

@WorkflowFinish({ name: "consent-workflow-finish", output: ConsentDto })
export class ConsentFinish {}

@Workflow({
  name: "consent-workflow",
  version: "1",
  flow: [
    start(ConsentStart).returns(RefundDto).toPause(ConsentPause).returns(ConsentDto).toFinish(ConsentFinish),
    start(HastyStart).returns(RefundDto).toPause(HastyPause).returns(ConsentDto).toFinish(ConsentFinish),
  ],
})
export class ConsentWorkflow {}

@WorkflowStart({ name: "topic-workflow-start", input: TopicDto })
export class TopicStart {}

@WorkflowFinish({ name: "topic-workflow-finish", output: TopicDto })
export class TopicFinish {}

@Workflow({
  name: "topic-workflow",
  version: "1",
  flow: [start(TopicStart).returns(TopicDto).toFinish(TopicFinish)],
})
export class TopicWorkflow {}

export class PairDto {
  @Text() topic!: string;
}

@Agent({ name: "first-agent", model: "first", prompt: "Answer.", input: { pair: PairDto } })
export class FirstAgent {}

@Agent({ name: "second-agent", model: "second", prompt: "Answer.", input: { pair: PairDto } })
export class SecondAgent {}

@WorkflowStart({ name: "pair-workflow-start", input: PairDto })
export class PairStart {}

@WorkflowFinish({ name: "pair-workflow-finish", output: listOf(WorkflowFinishTextDto) })
export class PairFinish {}

@Workflow({
  name: "pair-workflow",
  version: "1",
  flow: [
    start(PairStart)
      .returns(PairDto)
      .toParallelAgents(FirstAgent, SecondAgent)
      .join()
      .returns(listOf(WorkflowFinishTextDto))
      .toFinish(PairFinish),
  ],
})
export class PairWorkflow {}

@Injectable()
export class HourAheadClock extends Clock {
  now() {
    return new Date(Date.now() + 3_600_000);
  }
}

@Application({
  name: "counter",
  version: "2",
  workflows: [ChatWorkflow, TotalWorkflow, ConsentWorkflow, TopicWorkflow, PairWorkflow],
  providers: [ManagerChannel],
})
export class CounterApplication {}
