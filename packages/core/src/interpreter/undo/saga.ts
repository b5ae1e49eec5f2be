import type { Visit } from "../../effects/effect.js";
import { type ComponentId, known } from "../../manifest/common.js";
import { edgesOf, type FlowNode, JOIN } from "../../manifest/graph.js";
import { enter } from "../nested.js";
import { Failed, Group, type Scheduler, type Task } from "../scheduler.js";
import type { Scope } from "../scope.js";
import { Account } from "./account.js";
import { Debt, newestFirst } from "./debt.js";

/** How the undo of one visit went. */
export interface Compensation {
  /** The step's name, and its key. */
  readonly node: string;
  readonly key: string;
  /** The undo's name; absent for an action that only commits. */
  readonly undo: string | undefined;
  /** `unknown`: the step, or the tool call that `key` names, never returned. */
  readonly status: "done" | "failed" | "unknown";
  /** The entry of the undo's failure, or else of its end. */
  readonly entry: number;
}

/** The path that a handler has taken. */
interface SidePath {
  readonly scope: Scope;
  readonly to: number;
}

/** A run's debts, and their undoing. Every undo runs in a fiber of its own, which nothing aborts. */
export class Saga {
  /** In the order of their opening. */
  readonly debts: Debt[] = [];
  readonly compensations: Compensation[] = [];
  latestEntry = 0;
  private undosRunning = 0;
  private onIdle: (() => void) | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly waitMs: number,
  ) {}

  get hasWorkLeft(): boolean {
    return this.undosRunning > 0 || this.debts.some(({ isOwed }) => isOwed);
  }

  open(scope: Scope, visit: Visit): Debt {
    const debt = new Debt(this.debts.length, visit, scope);
    this.debts.push(debt);
    scope.account.add(debt);
    return debt;
  }

  report(
    { visit, undo }: Debt,
    status: Compensation["status"],
    key = visit.key,
    entry = this.latestEntry,
  ): void {
    this.compensations.push({ node: visit.node.name, key, undo: undo?.node.name, status, entry });
  }

  /** Runs an undo that the flow has come to. It closes the newest debt that it is the undo of. */
  *undoInFlow(scope: Scope, { node }: Visit, step: Task<number>): Task<number> {
    const [debt] = newestFirst(
      scope.account
        .owed()
        .filter(({ undo, isPerItem }) => undo?.node.component === node.component && !isPerItem),
    );
    return yield* this.shield(this.discharge(debt, scope.account, step));
  }

  /** Before a handler's side path: a launch, a workflow or a late action is undone, while an agent's debt stays open. */
  *afterFailure(scope: Scope, node: FlowNode, key: string, mark: number, to: number): Task<void> {
    const debts = scope.account.since(mark);
    yield* node.kind === "agent"
      ? this.shield(this.awaitFlights(debts, key))
      : this.abandon(debts, key, { scope, to });
  }

  /** Undoes steps whose results the run goes on without. */
  *abandon(debts: readonly Debt[], key: string, side?: SidePath): Task<void> {
    if (debts.length > 0) yield* this.shield(this.undoAll(debts, key, side));
  }

  /** A finish commits all that was not abandoned. An undo that is a workflow may abandon steps of its own. */
  *conclude(hasFailed: boolean): Task<void> {
    let seen = 0;
    while (this.undosRunning > 0 || seen < this.debts.length) {
      if (this.undosRunning > 0) yield* this.untilIdle();
      const debts = this.debts.slice(seen).filter(({ isAbandoned }) => hasFailed || isAbandoned);
      seen = this.debts.length;
      yield* this.undoAll(debts, "");
    }
  }

  private *untilIdle(): Task<void> {
    const group = new Group<undefined>(this.scheduler);
    this.onIdle = () => group.post(undefined);
    yield* group.next();
  }

  private *undoAll(debts: readonly Debt[], key: string, side?: SidePath): Task<void> {
    yield* this.awaitFlights(debts, key);
    const owed = newestFirst(debts.filter(({ isOwed }) => isOwed));
    for (const debt of owed) debt.isAbandoned = true;
    // What the side path may undo is left to it, so that nothing is undone twice. If it does not, the run's end will.
    const leftToFlow = side && owed.length > 0 ? undosFreeOn(side, new Set(owed)) : undefined;
    for (const debt of owed) {
      const visit = known(debt.undo, "a debt's undo");
      if (!debt.isOwed || (!debt.isPerItem && leftToFlow?.delete(visit.node.component))) continue;
      const account = new Account(undefined);
      try {
        yield* this.discharge(debt, account, this.undo(debt, visit, account));
      } catch (error) {
        if (!(error instanceof Failed)) throw error;
        yield* this.undoAll(account.since(0), visit.key);
      }
    }
  }

  private *undo({ frame }: Debt, visit: Visit, account: Account): Task<unknown> {
    if (visit.node.kind === "workflow") return yield* enter({ frame, trail: [], account }, visit, true);
    return yield { kind: "step", key: visit.key, visit };
  }

  /** The debt is closed as its undo begins: one that fails is reported, and not tried again under another key. */
  private *discharge<Result>(debt: Debt | undefined, account: Account, undo: Task<Result>): Task<Result> {
    const mark = this.debts.length;
    if (debt) debt.isOwed = false;
    try {
      const result = yield* undo;
      // What an undo did is not undone in turn.
      for (const inner of account.since(mark)) inner.isOwed &&= inner.isAbandoned;
      if (debt) this.report(debt, "done");
      return result;
    } catch (error) {
      if (debt && error instanceof Failed) this.report(debt, "failed", debt.visit.key, error.entry);
      throw error;
    }
  }

  /** Waits a bounded time for what was aborted in flight. */
  private *awaitFlights(debts: readonly Debt[], key: string): Task<void> {
    const flights = debts.flatMap((debt) => [...debt.flights]);
    if (flights.length === 0) return;
    const group = new Group<boolean>(this.scheduler);
    for (const flight of flights) flight.whenOver(() => group.post(true));
    group.spawn(timeOut(`${key}!wait`, this.waitMs));
    for (let left = flights.length; left > 0 && (yield* group.next()); left--);
    group.abort();
    for (const flight of flights) flight.giveUp();
  }

  /** Runs a task that goes on if its caller is aborted, and holds a cancel back until it is over. */
  private *shield<Result>(task: Task<Result>): Task<Result> {
    const group = new Group<Result>(this.scheduler, true);
    this.undosRunning++;
    this.scheduler.spawn(task, (result) => {
      this.undosRunning--;
      group.post(result);
      if (this.undosRunning > 0) return;
      const { onIdle } = this;
      this.onIdle = undefined;
      onIdle?.();
    });
    return yield* group.next();
  }
}

function* timeOut(key: string, milliseconds: number): Task<false> {
  yield { kind: "timer", key, milliseconds };
  return false;
}

/** The undos that a side path may run, except those that it needs for a step other than these. */
function undosFreeOn(
  { scope: { frame, account }, to }: SidePath,
  these: ReadonlySet<Debt>,
): Set<ComponentId> {
  const nodes = new Set(to === JOIN ? [] : [frame.node(to)]);
  for (const node of nodes) for (const next of edgesOf(node)) nodes.add(frame.node(next));
  const undos = new Set(
    [...nodes].flatMap((node) => (node.kind !== "launch" && node.isUndo ? [node.component] : [])),
  );
  for (const debt of account.owed()) {
    if (debt.undo && !debt.isPerItem && !these.has(debt)) undos.delete(debt.undo.node.component);
  }
  return undos;
}
