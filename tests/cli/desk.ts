import { rmSync } from "node:fs";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { sharedProject } from "../support/project.js";
import { agboss, type Invocation, startAgboss } from "./agboss.js";

const SOURCE = `import { Action, Agent, Application, Channel, ChannelOf, ChannelOutcome, ChannelRole, type InputOf, PauseAnswerer, start, TerminalUserChannel, Tool, Workflow, WorkflowFinish, WorkflowPause, WorkflowStart } from "agboss";
import { Flag, Integer, Text, WorkflowFinishTextDto, WorkflowPauseAnswerDto, WorkflowPauseQuestionDto, WorkflowStartTextDto } from "agboss/dto";

declare const console: { error(text: string): void };
declare const process: { env: Record<string, string | undefined> };
const { HANG, FAIL } = process.env;

async function step(name: string) {
  console.error(name + "!");
  if (HANG?.includes(name)) await new Promise(() => undefined);
  if (FAIL?.includes(name)) throw new Error(name + " is down");
}

export class SumDto { @Integer() cents!: number; }
export class ConsentDto { @Flag() agreed!: boolean; }
export class TripDto { @Text() city!: string; }
export class BookingDto { @Text() code!: string; }

@Tool({ name: "refund-tool", description: "Refunds", input: SumDto, output: SumDto, channel: TerminalUserChannel })
export class Refund { async run(sum: SumDto) { await step("refunding " + sum.cents); return sum; } }

@ChannelRole({ name: "manager", approves: SumDto, answeredBy: PauseAnswerer.Channel })
export abstract class Manager extends ChannelOf<Manager> {}

@Channel({ name: "manager-channel" })
export class ManagerChannel extends Manager { send() { return ChannelOutcome.awaitReply<Manager>(); } }

@Tool({ name: "credit-tool", description: "Credits", input: SumDto, output: SumDto, channel: Manager })
export class Credit { async run(sum: SumDto) { await step("crediting " + sum.cents); return sum; } }

@WorkflowPause({ name: "ask-pause", description: "Asks", input: WorkflowPauseQuestionDto, output: WorkflowPauseAnswerDto })
export class AskPause {}

@WorkflowPause({ name: "consent-pause", description: "Asks for consent", input: SumDto, output: ConsentDto })
export class ConsentPause {}

@Agent({ name: "desk-agent", prompt: "Help.", model: "scripted", tools: [Refund, Credit, AskPause, ConsentPause] })
export class DeskAgent {}

@Action({ name: "release-action" })
export class Release { async execute() { await step("releasing"); } }

@Action({ name: "book-action", output: BookingDto, compensateWith: Release })
export class Book { async execute() { await step("booking"); return { code: "B-1" }; } }

@Action({ name: "pay-action", input: { trip: TripDto }, output: WorkflowFinishTextDto })
export class Pay { async execute({ trip }: InputOf<Pay>) { await step("paying"); return { text: "Off to " + trip.value.city }; } }

@Action({ name: "quote-action", output: SumDto })
export class Quote { async execute() { await step("quoting"); return { cents: 5 }; } }

@WorkflowStart({ name: "desk-workflow-start", input: WorkflowStartTextDto })
export class DeskStart {}

@WorkflowStart({ name: "trip-workflow-start", input: TripDto })
export class TripStart {}

@WorkflowStart({ name: "offer-workflow-start", input: TripDto })
export class OfferStart {}

@WorkflowFinish({ name: "done-workflow-finish", output: WorkflowFinishTextDto })
export class Done {}

@Workflow({
  name: "desk-workflow",
  version: "1",
  flow: [start(DeskStart).returns(WorkflowStartTextDto).toAgent(DeskAgent).toFinish(Done)],
})
export class DeskWorkflow {}

@Workflow({
  name: "trip-workflow",
  version: "1",
  flow: [start(TripStart).returns(TripDto).toAction(Book).returns(BookingDto).toAction(Pay).returns(WorkflowFinishTextDto).toFinish(Done)],
})
export class TripWorkflow {}

@Workflow({
  name: "offer-workflow",
  version: "1",
  flow: [
    start(OfferStart).returns(TripDto).toAction(Quote).returns(SumDto).toAction(Book).returns(BookingDto)
      .toPause(ConsentPause).returns(ConsentDto).toAction(Pay).returns(WorkflowFinishTextDto).toFinish(Done),
  ],
})
export class OfferWorkflow {}

@Application({ name: "desk", version: "1", workflows: [DeskWorkflow, TripWorkflow, OfferWorkflow], providers: [ManagerChannel] })
export class DeskApplication {}
`;

/**
 * A built project with three workflows, and an empty store for each test. Its steps announce
 * themselves on stderr, and those named in `HANG` or `FAIL` do so.
 *
 * The model is scripted: it takes a message that is a JSON list as the calls to make, and otherwise repeats the last
 * message or tool result, with the number of messages that the user has sent.
 */
export function desk() {
  const project = sharedProject({ "src/desk.ts": SOURCE });
  const scripted = new LLMock({ port: 0, host: "127.0.0.1" });
  scripted.on({ predicate: () => true }, ({ messages }) => {
    const { role, content } = messages.at(-1) ?? {};
    const text = String(content);
    if (role === "user" && text.startsWith("[")) {
      const calls: [string, object][] = JSON.parse(text);
      return { toolCalls: calls.map(([name, args]) => ({ name, arguments: JSON.stringify(args) })) };
    }
    return { content: `${messages.filter((one) => one.role === "user").length}: ${text}` };
  });
  const invocation = ({ env, ...rest }: Partial<Invocation>) => ({
    cwd: project.directory,
    env: { AGBOSS_MODEL_URL: `${scripted.url}/v1`, ...env },
    ...rest,
  });

  beforeAll(async () => {
    await scripted.start();
    expect(await agboss(invocation({}), "build")).toMatchObject({ status: 0, stdout: "" });
  });
  beforeEach(() => {
    for (const suffix of ["", "-wal", "-shm"]) rmSync(project.path(`agboss.db${suffix}`), { force: true });
  });
  afterAll(async () => {
    await scripted.stop();
    project.remove();
  });
  const start = (given: Partial<Invocation>, ...args: string[]) => startAgboss(invocation(given), ...args);
  return {
    project,
    invocation,
    start,
    cli: (...args: string[]) => start({}, ...args).ended,
    cliWith: (given: Partial<Invocation>, ...args: string[]) => start(given, ...args).ended,
  };
}

/** A message that makes the scripted model call these tools. */
export const calling = (...calls: [string, object][]) => JSON.stringify(calls);
