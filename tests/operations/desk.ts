import {
  Agent,
  DecidedBy,
  InputGuardrail,
  Judge,
  JudgeVerdict,
  listOf,
  pii,
  PiiAction,
  PiiKind,
  PiiPolicy,
  Rag,
  RagMode,
  start,
  TerminalUserChannel,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { Integer, PlainTextDto, Text, WorkflowStartTextDto } from "agboss/dto";
import {
  CountDto,
  CountFinish,
  CountStart,
  TextFinish,
  TextStart,
  WorkAction,
} from "../runtime/components.js";

export class RefundDto {
  @Integer() cents!: number;
  @Text({ sensitive: true }) iban!: string;
}

@Tool({
  name: "refund-tool",
  description: "Refunds",
  input: RefundDto,
  output: RefundDto,
  channel: TerminalUserChannel,
})
export class RefundTool {
  needsApproval({ cents }) {
    return cents > 100;
  }

  run(refund) {
    if (refund.cents < 0) throw new Error("ada@example.com is owed nothing");
    return refund;
  }
}

@Agent({ name: "clerk-agent", model: "m", prompt: "Help.", tools: [RefundTool] })
export class ClerkAgent {}

@PiiPolicy({ name: "mail-pii-policy", rules: [pii(PiiKind.Email, PiiAction.replaceWithKind())] })
export class MailPolicy {}

@Workflow({
  name: "desk-workflow",
  version: "1",
  piiPolicies: [MailPolicy],
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(ClerkAgent).toFinish(TextFinish)],
})
export class Desk {}

@InputGuardrail({ name: "rude-guardrail", model: "m", prompt: "Is it rude?", threshold: 0.5, refusal: "No." })
export class RudeGuardrail {}

@Rag({ name: "faq-rag", description: "Answers", topK: 1 })
export class FaqRag {
  retrieve() {
    return { results: [{ text: "Open at nine.", source: "hours.md" }] };
  }
}

@Judge({ name: "tone-judge", decidedBy: DecidedBy.Code, reply: PlainTextDto })
export class ToneJudge {
  judge({ reply }) {
    return reply.text === "Go away." ? JudgeVerdict.failed({ reason: "Be kind." }) : JudgeVerdict.passed();
  }
}

@Agent({
  name: "checked-agent",
  model: "m",
  prompt: "Help.",
  guardrails: [RudeGuardrail],
  judges: [ToneJudge],
  maxRetries: 1,
  rag: [{ use: FaqRag, mode: RagMode.Context }],
})
export class CheckedAgent {}

@WorkflowStart({ name: "checked-workflow-start", input: WorkflowStartTextDto })
export class CheckedStart {}

@Workflow({
  name: "checked-workflow",
  version: "1",
  flow: [start(CheckedStart).returns(WorkflowStartTextDto).toAgent(CheckedAgent).toFinish(TextFinish)],
})
export class Checked {}

@Workflow({
  name: "count-workflow",
  version: "1",
  flow: [start(CountStart).returns(CountDto).toAction(WorkAction).returns(CountDto).toFinish(CountFinish)],
})
export class Counting {}

@WorkflowStart({ name: "many-workflow-start", input: listOf(CountDto) })
export class ManyStart {}

@WorkflowFinish({ name: "many-workflow-finish", output: listOf(CountDto) })
export class ManyFinish {}

@Workflow({
  name: "many-workflow",
  version: "1",
  flow: [
    start(ManyStart)
      .returns(listOf(CountDto))
      .toParallelWorkflows(Counting, { maxItems: 2, overflow: "truncate" })
      .joinQuorum({ min: 1 })
      .returns(listOf(CountDto))
      .toFinish(ManyFinish),
  ],
})
export class Many {}

export const WORKFLOWS = [Desk, Checked, Counting, Many];
