import {
  Agent,
  Application,
  chain,
  Compaction,
  CompactionStrategy,
  from,
  toFinish,
  Channel,
  ChannelOutcome,
  Injectable,
  InputGuardrail,
  Judge,
  JudgeModel,
  JudgeVerdict,
  type JudgeInput,
  OutputGuardrail,
  pii,
  PiiAction,
  PiiGroup,
  PiiKind,
  PiiPolicy,
  PiiRefusedError,
  Rag,
  RagMode,
  Router,
  type Secret,
  start,
  Tool,
  Workflow,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { Integer, PlainTextDto, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

export const OPTIONS = { processEnv: { PII_KEY: "a key for these tests alone" } };

/** What the tool and the knowledge base give, and what the tool was given. */
export const world = { note: "", passage: "", customer: "Nobody Yet", ran: [] as unknown[] };

@PiiPolicy({
  name: "desk-pii-policy",
  rules: [
    pii(PiiGroup.Contact, PiiAction.replaceWithToken()),
    pii(PiiGroup.Financial, PiiAction.replaceWithToken()),
    pii(PiiGroup.Network, PiiAction.replaceWithKind()),
    pii(PiiKind.MacAddress, PiiAction.replacePart({ keepLast: 2 })),
    pii(PiiKind.UsSsn, PiiAction.blockWithRefusal()),
  ],
})
export class DeskPiiPolicy {
  refusal(kind: PiiKind) {
    return `Send no ${kind}.`;
  }
}

@PiiPolicy({ name: "badge-pii-policy", action: PiiAction.replaceWithKind() })
export class BadgePiiPolicy {
  async findMatches(text: string) {
    await Promise.resolve();
    if (text.includes("B-BROKEN")) throw new Error(`cannot read ${text}`);
    return [...text.matchAll(/B-\d{6}/g)].map(({ index }) => ({ start: index, end: index + 8 }));
  }
}

@PiiPolicy({
  name: "names-pii-policy",
  rules: [pii(PiiKind.PersonName, PiiAction.replaceWithToken())],
  detectWithModel: "finder",
  pseudonymKey: "the key of this one policy",
})
export class NamesPiiPolicy {}

export class LookupDto {
  @Text() query!: string;
  @Integer({ optional: true }) card?: number;
}

export class CustomerDto {
  @Text({ sensitive: PiiAction.replaceWithToken() }) fullName!: string;
  @Integer({ sensitive: PiiAction.replaceWithKind() }) age!: number;
  @Text() note!: string;
}

@Channel({ name: "desk-channel" })
export class DeskChannel {
  send() {
    return ChannelOutcome.awaitReply();
  }
}

@Tool({
  name: "lookup-tool",
  description: "Finds",
  input: LookupDto,
  output: CustomerDto,
  channel: DeskChannel,
})
export class LookupTool {
  needsApproval({ query }: LookupDto) {
    return query.startsWith("ask");
  }

  run(input: LookupDto) {
    world.ran.push(input);
    if (input.query.startsWith("fail")) throw new Error(`Nothing for ${input.query}`);
    return { fullName: world.customer, age: 41, note: world.note };
  }
}

@Rag({ name: "notes-rag", description: "Notes", topK: 1 })
export class NotesRag {
  retrieve() {
    return { results: [{ text: world.passage, source: "notes" }] };
  }
}

@InputGuardrail({ name: "in-guardrail", model: "m", prompt: "Is it rude?", threshold: 0.5, refusal: "No." })
export class InGuardrail {}

@OutputGuardrail({ name: "out-guardrail", model: "m", prompt: "Is it rude?", threshold: 0.5, refusal: "No." })
export class OutGuardrail {}

@Judge({ name: "tone-judge", model: "m", reply: PlainTextDto, deps: [JudgeModel] })
export class ToneJudge {
  constructor(private readonly model: JudgeModel) {}

  async judge({ reply, task, toolCalls, attempt }: JudgeInput<PlainTextDto>) {
    await this.model.invoke(`${task}\n${reply.text}\n${JSON.stringify(toolCalls)}`);
    return attempt === 0
      ? JudgeVerdict.failed({ reason: `Do not say ${reply.text}` })
      : JudgeVerdict.passed();
  }
}

@Compaction({
  name: "desk-compaction",
  strategy: CompactionStrategy.SingleSummary,
  model: "m",
  turnsBetweenCompactions: 1,
})
export class DeskCompaction {}

@Agent({ name: "desk-agent", model: "m", prompt: "Help.", tools: [LookupTool] })
export class DeskAgent {}

@Agent({ name: "open-agent", model: "m", prompt: "Help.", excludePiiPolicies: [DeskPiiPolicy] })
export class OpenAgent {}

@Agent({
  name: "names-agent",
  model: "m",
  prompt: "Help.",
  tools: [LookupTool],
  piiPolicies: [NamesPiiPolicy],
})
export class NamesAgent {}

@Agent({
  name: "full-agent",
  description: "Has everything",
  model: "m",
  prompt: "Help.",
  tools: [LookupTool],
  rag: [{ use: NotesRag, mode: RagMode.Context }],
  judges: [ToneJudge],
  rememberToolCalls: true,
  guardrails: [InGuardrail, OutGuardrail],
})
export class FullAgent {}

@WorkflowFinish({ name: "desk-workflow-finish", description: "Ends", output: WorkflowFinishTextDto })
export class DeskFinish {}

@WorkflowFinish({
  name: "refused-workflow-finish",
  input: { asked: WorkflowStartTextDto },
  output: WorkflowFinishTextDto,
})
export class RefusedFinish {
  finish() {
    return { text: "Refused." };
  }
}

@Router({ name: "desk-router", model: "m", routes: [FullAgent, DeskFinish] })
export class DeskRouter {}

@WorkflowStart({ name: "desk-workflow-start", input: WorkflowStartTextDto })
export class DeskStart {}

@WorkflowStart({ name: "lenient-workflow-start", input: WorkflowStartTextDto })
export class LenientStart {}

@WorkflowStart({ name: "open-workflow-start", input: WorkflowStartTextDto })
export class OpenStart {}

@WorkflowStart({ name: "names-workflow-start", input: WorkflowStartTextDto })
export class NamesStart {}

@WorkflowStart({ name: "full-workflow-start", input: WorkflowStartTextDto })
export class FullStart {}

@WorkflowStart({ name: "customer-workflow-start", input: CustomerDto })
export class CustomerStart {}

@WorkflowStart({ name: "outer-workflow-start", input: WorkflowStartTextDto })
export class OuterStart {}

@Workflow({ name: "desk-workflow", version: "1", flow: [chain(DeskStart, DeskAgent, DeskFinish)] })
export class DeskWorkflow {}

@Workflow({
  name: "outer-workflow",
  version: "1",
  piiPolicies: [BadgePiiPolicy],
  flow: [chain(OuterStart, DeskWorkflow, DeskFinish)],
})
export class OuterWorkflow {}

@Workflow({
  name: "lenient-workflow",
  version: "1",
  flow: [
    start(LenientStart)
      .returns(WorkflowStartTextDto)
      .toAgent(DeskAgent)
      .onError(PiiRefusedError, toFinish(RefusedFinish))
      .toFinish(DeskFinish),
  ],
})
export class LenientWorkflow {}

@Workflow({
  name: "other-workflow",
  version: "1",
  flow: [
    chain(OpenStart, OpenAgent, DeskFinish),
    chain(NamesStart, NamesAgent, DeskFinish),
    chain(CustomerStart, DeskAgent, DeskFinish),
  ],
})
export class OtherWorkflow {}

@Workflow({
  name: "full-workflow",
  compaction: DeskCompaction,
  uncompactedTurns: 1,
  version: "1",
  piiPolicies: [BadgePiiPolicy],
  flow: [chain(FullStart, DeskRouter), from(DeskRouter).routes(), chain(FullAgent, DeskFinish)],
})
export class FullWorkflow {}

export const observed: unknown[] = [];
const observe = (event: unknown) => void observed.push(event);

@Injectable()
export class Recorder {
  onExecutionStart = observe;
  onExecutionEnd = observe;
  onAgentStart = observe;
  onAgentEnd = observe;
  onRouterEnd = observe;
  onToolStart = observe;
  onToolEnd = observe;
  onModelStart = observe;
  onModelEnd = observe;
  onRagStart = observe;
  onRagEnd = observe;
  onGuardrailEnd = observe;
  onJudgeEnd = observe;
}

export class DeskEnvironment {
  readonly piiKey!: Secret;
}

@Application({
  name: "desk",
  version: "1",
  environment: DeskEnvironment,
  pseudonymKey: "piiKey",
  piiPolicies: [DeskPiiPolicy],
  observers: [Recorder],
  workflows: [DeskWorkflow, OuterWorkflow, LenientWorkflow, OtherWorkflow, FullWorkflow],
})
export class DeskApplication {}

/** The same, with no policy over it. */
@Application({
  name: "bare",
  version: "1",
  environment: DeskEnvironment,
  pseudonymKey: "piiKey",
  observers: [Recorder],
  workflows: [FullWorkflow],
})
export class BareApplication {}

export async function eventsOf<Event>(events: AsyncIterable<Event>) {
  const all: Event[] = [];
  for await (const event of events) all.push(event);
  return all;
}

export const tokensIn = (text: string, kind: string) =>
  text.match(new RegExp(`<${kind}:[0-9a-f]{6,}>`, "g")) ?? [];
