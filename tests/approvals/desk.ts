import {
  Agent,
  Application,
  AutoApproveChannel,
  AutoRejectChannel,
  Channel,
  ChannelOf,
  ChannelOutcome,
  ChannelRole,
  DecidedBy,
  PauseAnswerer,
  ReplyInterpretation,
  ReplyInterpreter,
  start,
  TerminalUserChannel,
  Tool,
  Workflow,
  WorkflowPause,
} from "agboss";
import {
  Integer,
  ListOf,
  Nested,
  OneOfDto,
  RecordOf,
  Text,
  WorkflowPauseAnswerDto,
  WorkflowPauseQuestionDto,
  WorkflowStartTextDto,
} from "agboss/dto";
import { replyWith } from "agboss/testing";
import { hours } from "agboss/units";
import { beforeEach, vi } from "vitest";
import { CountDto, TextFinish, TextStart } from "../runtime/components.js";

/** What the components of every app do, so that calls are counted across apps and restarts. */
export const desk = { send: vi.fn(), run: vi.fn(), needsApproval: vi.fn() };

beforeEach(() => {
  desk.send.mockReset().mockImplementation(() => ChannelOutcome.awaitReply());
  desk.run.mockReset();
  desk.needsApproval.mockReset().mockImplementation(({ count }) => count > 0);
});

export const ran = () => desk.run.mock.calls.map(([input]) => input);
export const asks = () => desk.send.mock.calls.map(([ask]) => ask);

/** Runs the agent on the thread "t". It makes these calls in one turn, and then says "Done". */
export function calling({ app, mockLlm }, calls, options = {}) {
  mockLlm(DeskAgent).thenReturn(calls).always(replyWith("Done"));
  return app.execute(TextStart, { text: "Please" }, { thread: "t", ...options });
}

async function run(input, ctx) {
  await desk.run(input, ctx);
  return { count: 1 };
}

@Channel({ name: "desk-channel" })
export class DeskChannel {
  send(ask) {
    return desk.send(ask);
  }
}

@Tool({
  name: "refund-tool",
  description: "Refunds",
  input: CountDto,
  output: CountDto,
  channel: DeskChannel,
})
export class RefundTool {
  needsApproval(input) {
    return desk.needsApproval(input);
  }
  run(input, ctx) {
    return run(input, ctx);
  }
}

@Tool({
  name: "urgent-tool",
  description: "Hurries",
  input: CountDto,
  output: CountDto,
  channel: DeskChannel,
  expiresAfter: hours(1),
})
export class UrgentTool {
  run(input, ctx) {
    return run(input, ctx);
  }
}

@Tool({
  name: "allowed-tool",
  description: "Goes",
  input: CountDto,
  output: CountDto,
  channel: AutoApproveChannel,
})
export class AllowedTool extends UrgentTool {}

@Tool({
  name: "denied-tool",
  description: "Stays",
  input: CountDto,
  output: CountDto,
  channel: AutoRejectChannel,
})
export class DeniedTool extends UrgentTool {}

@Tool({
  name: "say-tool",
  description: "Says",
  input: WorkflowStartTextDto,
  output: CountDto,
  channel: TerminalUserChannel,
})
export class SayTool extends UrgentTool {}

@ReplyInterpreter({ name: "manager-reply-interpreter", decidedBy: DecidedBy.Code })
export class ManagerInterpreter {
  interpret({ ask, reply }) {
    if (reply !== "half") return ReplyInterpretation.notUnderstood({ reason: "Say half." });
    return ReplyInterpretation.understood({
      approved: true,
      overrideArguments: { count: ask.arguments.count / 2 },
    });
  }
}

@ChannelRole({
  name: "manager",
  approves: CountDto,
  answeredBy: PauseAnswerer.Channel,
  replyInterpreter: ManagerInterpreter,
})
export abstract class Manager extends ChannelOf<Manager> {}

@Channel({ name: "manager-channel" })
export class ManagerChannel extends Manager {
  send(ask) {
    return desk.send(ask);
  }
}

@Tool({ name: "waive-tool", description: "Waives", input: CountDto, output: CountDto, channel: Manager })
export class WaiveTool extends UrgentTool {}

@ReplyInterpreter({ name: "customer-reply-interpreter", model: "m", prompt: "Be strict." })
export class CustomerInterpreter {}

export class AccountDto {
  @Text() holder!: string;
  @Text({ sensitive: true }) iban!: string;
  @Integer({ optional: true }) share?: number;
}

export class VoucherDto {
  @Text() label!: string;
}

export class PayoutDto {
  @Integer() cents!: number;
  @Integer({ sensitive: true, optional: true }) pin?: number;
  @Nested(AccountDto, { optional: true }) from?: AccountDto;
  @ListOf(AccountDto, { optional: true }) split?: AccountDto[];
  @RecordOf(AccountDto, { optional: true }) byBank?: Record<string, AccountDto>;
  @OneOfDto([AccountDto, VoucherDto], { optional: true }) to?: AccountDto | VoucherDto;
}

@ChannelRole({
  name: "customer",
  approves: PayoutDto,
  answeredBy: PauseAnswerer.ThreadOwner,
  replyInterpreter: CustomerInterpreter,
})
export abstract class Customer extends ChannelOf<Customer> {}

@Channel({ name: "customer-channel" })
export class CustomerChannel extends Customer {
  send(ask) {
    return desk.send(ask);
  }
}

@Tool({ name: "pay-tool", description: "Pays", input: PayoutDto, output: CountDto, channel: Customer })
export class PayTool extends UrgentTool {}

@WorkflowPause({
  name: "ask-pause",
  description: "Asks",
  input: WorkflowPauseQuestionDto,
  output: WorkflowPauseAnswerDto,
  expiresAfter: hours(2),
})
export class AskPause {}

@Agent({
  name: "desk-agent",
  model: "m",
  prompt: "Help.",
  tools: [RefundTool, UrgentTool, AllowedTool, DeniedTool, SayTool, WaiveTool, PayTool, AskPause],
})
export class DeskAgent {}

@Workflow({
  name: "desk-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(DeskAgent).toFinish(TextFinish)],
})
export class DeskWorkflow {}

@Application({
  name: "desk",
  version: "1",
  workflows: [DeskWorkflow],
  providers: [ManagerChannel, CustomerChannel],
})
export class DeskApplication {}
