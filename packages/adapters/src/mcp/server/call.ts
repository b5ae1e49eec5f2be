import { AgbossError, type Answer, type Pause } from "@agboss/runtime";
import type { Client, NewRun, RunRef, RunStatus, WorkflowService } from "../../serving/index.js";
import { askUser, type Elicit } from "./approval.js";
import type { Outcome } from "./results.js";

/** What a call has of its connection. */
export interface Line {
  readonly client: Client;
  /** Aborts when the call is to return, however its run stands. */
  readonly stopped: AbortSignal;
  /** Aborts then too, and when the client can send no more. */
  readonly left: AbortSignal;
  progress(message: string): void;
  /** Absent if the client cannot ask its user. */
  readonly elicit: Elicit | undefined;
}

/** One call of a tool. */
export class Call {
  /** The run that it has begun or resumed. */
  run: RunRef | undefined;

  constructor(
    private readonly service: WorkflowService,
    private readonly line: Line,
  ) {}

  async begin(request: NewRun): Promise<Outcome> {
    return this.drive(await this.service.begin(this.line.client, request), undefined);
  }

  /** Where the user can be asked, the caller's word does not approve. */
  async resume(executionId: string, given: Answer): Promise<Outcome> {
    const { service, line } = this;
    const run = await service.status(line.client, executionId);
    const pause = run.pauses.find(({ pauseId }) => pauseId === given.pauseId);
    let answer = given;
    if (line.elicit && given.approved) {
      if (!pause) throw new AgbossError("pause.unknown", "The run has no open pause of yours with that id.");
      const decision = pause.kind === "approval" ? await this.ask(line.elicit, pause) : given;
      if (!decision) return this.conclude((this.run = run));
      answer = { ...decision, pauseId: pause.pauseId };
    }
    const { cursor } = await service.answer(line.client, executionId, answer);
    return this.drive(run, cursor);
  }

  async status(executionId: string, wait: boolean): Promise<Outcome> {
    const { service, line } = this;
    const run = wait
      ? service.rested(line.client, executionId, line.left)
      : service.status(line.client, executionId);
    return { run: await run, wasDriven: false };
  }

  async cancel(executionId: string): Promise<Outcome> {
    await this.service.cancel(this.line.client, executionId);
    return this.status(executionId, true);
  }

  /** Follows the run until it ends, or waits for something that the user cannot be asked here. */
  private async drive(run: RunRef, from: string | undefined): Promise<Outcome> {
    const { service, line } = this;
    const { executionId } = (this.run = run);
    for (let after = from; !line.stopped.aborted;) {
      const reading = { after, until: "rest", signal: line.stopped } as const;
      for await (const event of await service.events(line.client, executionId, reading)) {
        after = event.cursor;
        if (event.type === "step-started") line.progress(event.node);
        if (event.type === "tool-started") line.progress(`${event.node}: ${event.tool}`);
      }
      const status = await service.status(line.client, executionId);
      if (status.status !== "running" && !(await this.settleApproval(status))) break;
    }
    return this.conclude(run);
  }

  /** Says whether the run has moved on. */
  private async settleApproval({ executionId, pauses }: RunStatus): Promise<boolean> {
    const { service, line } = this;
    const pause = pauses.find(({ kind, role }) => kind === "approval" && role === undefined);
    const decision = pause && line.elicit && (await this.ask(line.elicit, pause));
    if (!decision) return false;
    try {
      await service.answer(line.client, executionId, { ...decision, pauseId: pause.pauseId });
    } catch (error) {
      // While the form was open, the pause expired or another answer came.
      if (!/^(pause\.(already-answered|expired)|run\.not-paused)$/.test((error as AgbossError).code)) {
        throw error;
      }
    }
    return true;
  }

  private ask(elicit: Elicit, pause: Pause): ReturnType<typeof askUser> {
    return askUser(elicit, this.service.offer.name, pause);
  }

  private async conclude({ executionId }: RunRef): Promise<Outcome> {
    return { run: await this.service.status(this.line.client, executionId), wasDriven: true };
  }
}
