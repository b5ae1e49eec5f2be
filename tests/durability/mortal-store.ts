import {
  BaseCheckpointSaver,
  Clock,
  CostLedgerRepository,
  ExecutionRecordRepository,
  Injectable,
  InjectionToken,
  type Lease,
  PausedExecutionRepository,
  provide,
  type Repositories,
} from "agboss";

const WRITES = ["begin", "commit", "acquire", "reopen", "decide", "requestCancel", "saveAll"];

/** One app's way to a real store. It goes dead at a point: 0 is before the first write, 1 after it, and so on. */
export class Lifeline {
  isDead = false;
  readonly writes: string[] = [];
  private readonly pending: Promise<unknown>[] = [];
  private readonly leases: Lease[] = [];

  constructor(
    readonly store: Repositories,
    private readonly diesAt = Infinity,
    /** How far the app's clock is ahead. */
    readonly laterMs = 0,
  ) {}

  get providers() {
    return [
      provide(LIFELINE, this),
      MortalCheckpoints,
      MortalExecutions,
      MortalPauses,
      MortalLedger,
      LaterClock,
    ];
  }

  /** Passes a call on. */
  pass(repository: keyof Repositories, method: string, args: unknown[]) {
    const call = async () => {
      const point = WRITES.includes(method) && !this.isDead ? 2 * (this.writes.push(method) - 1) : NaN;
      this.survive(point);
      if (["begin", "acquire", "reopen"].includes(method)) this.leases.push(args.at(-1) as Lease);
      const result = await this.store[repository][method](...args);
      this.survive(point + 1);
      return result;
    };
    const result = call();
    this.pending.push(result.catch(() => undefined));
    return result;
  }

  /** Lets the writes under way land, and then frees the dead app's runs, as the end of their leases would. */
  async expire() {
    await Promise.all(this.pending);
    for (const lease of this.leases) {
      await this.store.checkpoints.commit({ lease, from: 0, entries: [], release: { status: "running" } });
    }
  }

  private survive(point: number) {
    this.isDead ||= point === this.diesAt;
    if (this.isDead) throw new Error("The process is dead.");
  }
}

export const LIFELINE = new InjectionToken<Lifeline>("lifeline");

@Injectable({ deps: [LIFELINE] })
export class MortalCheckpoints extends BaseCheckpointSaver {
  constructor(private readonly line: Lifeline) {
    super();
  }

  get lease() {
    return this.line.store.checkpoints.lease;
  }

  begin = (...args: unknown[]) => this.line.pass("checkpoints", "begin", args);
  commit = (...args: unknown[]) => this.line.pass("checkpoints", "commit", args);
  acquire = (...args: unknown[]) => this.line.pass("checkpoints", "acquire", args);
  reopen = (...args: unknown[]) => this.line.pass("checkpoints", "reopen", args);
  renew = (...args: unknown[]) => this.line.pass("checkpoints", "renew", args);
  read = (...args: unknown[]) => this.line.pass("checkpoints", "read", args);
}

@Injectable({ deps: [LIFELINE] })
export class MortalExecutions extends ExecutionRecordRepository {
  constructor(private readonly line: Lifeline) {
    super();
  }

  find = (...args: unknown[]) => this.line.pass("executions", "find", args);
  list = (...args: unknown[]) => this.line.pass("executions", "list", args);
  listDue = (...args: unknown[]) => this.line.pass("executions", "listDue", args);
  findThread = (...args: unknown[]) => this.line.pass("executions", "findThread", args);
  listThreads = (...args: unknown[]) => this.line.pass("executions", "listThreads", args);
  listTurns = (...args: unknown[]) => this.line.pass("executions", "listTurns", args);
  deleteThread = (...args: unknown[]) => this.line.pass("executions", "deleteThread", args);
  prune = (...args: unknown[]) => this.line.pass("executions", "prune", args);
}

@Injectable({ deps: [LIFELINE] })
export class MortalPauses extends PausedExecutionRepository {
  constructor(private readonly line: Lifeline) {
    super();
  }

  findByExecution = (...args: unknown[]) => this.line.pass("pauses", "findByExecution", args);
  listOpen = (...args: unknown[]) => this.line.pass("pauses", "listOpen", args);
  decide = (...args: unknown[]) => this.line.pass("pauses", "decide", args);
  requestCancel = (...args: unknown[]) => this.line.pass("pauses", "requestCancel", args);
  findInboxes = (...args: unknown[]) => this.line.pass("pauses", "findInboxes", args);
}

@Injectable({ deps: [LIFELINE] })
export class MortalLedger extends CostLedgerRepository {
  constructor(private readonly line: Lifeline) {
    super();
  }

  saveAll = (...args: unknown[]) => this.line.pass("ledger", "saveAll", args);
  findSpent = (...args: unknown[]) => this.line.pass("ledger", "findSpent", args);
  reserve = (...args: unknown[]) => this.line.pass("ledger", "reserve", args);
  amendReservation = (...args: unknown[]) => this.line.pass("ledger", "amendReservation", args);
}

@Injectable({ deps: [LIFELINE] })
export class LaterClock extends Clock {
  constructor(private readonly line: Lifeline) {
    super();
  }

  now() {
    return new Date(Date.now() + this.line.laterMs);
  }
}
