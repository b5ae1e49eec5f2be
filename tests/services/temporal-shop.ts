/** What a later deploy changes. */
export interface Changes {
  prompt?: string;
  /** A step is added after the agent. */
  signs?: boolean;
  /** The name of the step before the pause. */
  quote?: string;
}

/** An application on Temporal. Its steps tell the test of themselves over HTTP, and wait for its answer. */
export const shopSource = ({ prompt = "Be brief.", signs = false, quote = "quote-action" }: Changes = {}) => `
import { Action, type ActionContext, Agent, Application, type InputOf, start, TerminalUserChannel, Tool, Workflow, WorkflowFinish, WorkflowPause, WorkflowStart } from "agboss";
import { Integer, listOf, Text, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { providePostgres } from "agboss/postgres";
import { provideTemporal } from "agboss/temporal";
import { days, seconds } from "agboss/units";

declare const process: { env: Record<string, string | undefined> };
declare function fetch(url: string, options: object): Promise<{ ok: boolean; text(): Promise<string> }>;

async function step(name: string, text: string, { idempotencyKey: key, run, executionContext: context }: ActionContext) {
  const { WORLD_URL, WORKER: worker } = process.env;
  const body = JSON.stringify({ name, text, key, worker, context });
  const response = await fetch(WORLD_URL + "/steps", { method: "POST", body, signal: run.signal });
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);
  return { text: text + ">" + name };
}

export class NoteDto { @Text() text!: string; }
export class CountDto { @Integer() count!: number; }
export class ConsentDto { @Text() signedBy!: string; }

@Action({ name: "release-action" })
export class Release { async execute(_input: InputOf<Release>, ctx: ActionContext) { await step("release", "", ctx); } }

@Action({ name: "reserve-action", input: { last: WorkflowStartTextDto }, output: NoteDto, compensateWith: Release })
export class Reserve { execute({ last }: InputOf<Reserve>, ctx: ActionContext) { return step("reserve", last.value.text, ctx); } }

@Action({ name: "charge-action", input: { last: NoteDto }, output: NoteDto })
export class Charge { execute({ last }: InputOf<Charge>, ctx: ActionContext) { return step("charge", last.value.text, ctx); } }

@Action({ name: "ship-action", input: { last: NoteDto }, output: WorkflowFinishTextDto })
export class Ship { execute({ last }: InputOf<Ship>, ctx: ActionContext) { return step("ship", last.value.text, ctx); } }

@Action({ name: "${quote}", input: { last: WorkflowStartTextDto }, output: NoteDto, compensateWith: Release })
export class Quote { execute({ last }: InputOf<Quote>, ctx: ActionContext) { return step("quote", last.value.text, ctx); } }

@WorkflowPause({ name: "consent-pause", description: "Asks", input: NoteDto, output: ConsentDto, expiresAfter: days(1) })
export class Consent {}

@WorkflowPause({ name: "hasty-pause", description: "Asks", input: WorkflowStartTextDto, output: WorkflowFinishTextDto, expiresAfter: seconds(4) })
export class Hasty {}

@Agent({ name: "writer-agent", prompt: "${prompt}", model: "scripted", input: { consent: ConsentDto } })
export class Writer {}

@Action({ name: "sign-action", input: { last: WorkflowFinishTextDto }, output: WorkflowFinishTextDto })
export class Sign { execute({ last }: InputOf<Sign>, ctx: ActionContext) { return step("sign", last.value.text, ctx); } }

@Tool({ name: "refund-tool", description: "Refunds", input: NoteDto, output: NoteDto, channel: TerminalUserChannel })
export class Refund { run(note: NoteDto) { return note; } }

@Agent({ name: "desk-agent", prompt: "Help.", model: "scripted", tools: [Refund] })
export class Desk {}

@Action({ name: "double-action", input: { item: CountDto }, output: CountDto })
export class Double { execute({ item }: InputOf<Double>) { return { count: item.value.count * 2 }; } }

@WorkflowStart({ name: "order-workflow-start", input: WorkflowStartTextDto }) export class OrderStart {}
@WorkflowStart({ name: "offer-workflow-start", input: WorkflowStartTextDto }) export class OfferStart {}
@WorkflowStart({ name: "hasty-workflow-start", input: WorkflowStartTextDto }) export class HastyStart {}
@WorkflowStart({ name: "desk-workflow-start", input: WorkflowStartTextDto }) export class DeskStart {}
@WorkflowStart({ name: "wide-workflow-start", input: listOf(CountDto) }) export class WideStart {}
@WorkflowFinish({ name: "done-workflow-finish", output: WorkflowFinishTextDto }) export class Done {}
@WorkflowFinish({ name: "wide-workflow-finish", output: listOf(CountDto) }) export class WideFinish {}

@Workflow({ name: "order-workflow", version: "1", flow: [
  start(OrderStart).returns(WorkflowStartTextDto).toAction(Reserve).returns(NoteDto).toAction(Charge).returns(NoteDto)
    .toAction(Ship).returns(WorkflowFinishTextDto).toFinish(Done),
] })
export class OrderWorkflow {}

@Workflow({ name: "offer-workflow", version: "1", flow: [
  start(OfferStart).returns(WorkflowStartTextDto).toAction(Quote).returns(NoteDto).toPause(Consent).returns(ConsentDto)
    .toAgent(Writer)${signs ? ".returns(WorkflowFinishTextDto).toAction(Sign).returns(WorkflowFinishTextDto)" : ""}.toFinish(Done),
] })
export class OfferWorkflow {}

@Workflow({ name: "hasty-workflow", version: "1", flow: [
  start(HastyStart).returns(WorkflowStartTextDto).toPause(Hasty).returns(WorkflowFinishTextDto).toFinish(Done),
] })
export class HastyWorkflow {}

@Workflow({ name: "desk-workflow", version: "1", flow: [start(DeskStart).returns(WorkflowStartTextDto).toAgent(Desk).toFinish(Done)] })
export class DeskWorkflow {}

@Workflow({ name: "wide-workflow", version: "1", flow: [
  start(WideStart).returns(listOf(CountDto)).toParallelActions(Double, { maxItems: 100, maxConcurrency: 10 }).join().returns(listOf(CountDto)).toFinish(WideFinish),
] })
export class WideWorkflow {}

const WORKFLOWS = [OrderWorkflow, OfferWorkflow, HastyWorkflow, DeskWorkflow, WideWorkflow];
const TEMPORAL = provideTemporal(JSON.parse(process.env.TEMPORAL ?? "{}"));

@Application({
  name: "shop",
  version: "1",
  workflows: WORKFLOWS,
  providers: [providePostgres({ url: process.env.DATABASE_URL, lease: seconds(3) }), TEMPORAL],
})
export class Shop { restoreContext() { return { token: "restored-token" }; } }

@Application({ name: "stall", version: "1", workflows: WORKFLOWS, providers: [TEMPORAL] })
export class Stall {}
`;
