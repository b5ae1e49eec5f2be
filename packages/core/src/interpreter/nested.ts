import type { Execution, Visit } from "../effects/effect.js";
import type { Handle } from "../effects/handle.js";
import type { Notice } from "../effects/notice.js";
import { known } from "../manifest/common.js";
import { exitOf, type StepNode } from "../manifest/graph.js";
import { Frame } from "./frame.js";
import { Failed, type Task } from "./scheduler.js";
import { Scope, type Trail } from "./scope.js";
import type { Account } from "./undo/account.js";
import { execute, type Finished } from "./walk.js";

/** Where a nested workflow runs. */
interface Host {
  readonly frame: Frame;
  readonly trail: Trail;
  readonly account: Account;
}

/** Runs a workflow as one node of its parent, and returns the next node. */
export function* nested(parent: Scope, visit: Visit): Task<number> {
  const { node } = visit;
  const { result, scope } = yield* enter(parent, visit, !!node.isUndo);

  const isContributed = result.handle.kind === "latestText" || result.handle === scope.contributions?.handle;
  parent.contributions = scope.contributions;
  if (node.contributes && !isContributed) parent.contribute(node.name, result.handle);
  parent.lastResult = result.handle;
  const exit = exitOf(node, result.label);
  for (const write of exit.writes) parent.write(write, result.handle, node.component, result.length);
  return exit.to;
}

/** Runs the visit's workflow to a finish. It has slots of its own, and shares the contributions. */
export function* enter(
  host: Host,
  visit: Visit,
  isUndo: boolean,
): Task<Finished & { readonly scope: Scope }> {
  const { run } = host.frame;
  const plan = run.planOf(visit.node.component);
  const { input, lengths } = nestedInput(visit);
  const execution: Execution = { workflow: plan.id, startedBy: visit, input, isUndo };
  const frame = new Frame(run, plan, execution, isUndo ? undefined : host.frame);
  const scope = Scope.of(frame, host.trail, host.account, visit.contributions);
  const start = plan.graph.nodes.find((candidate): candidate is StepNode => candidate.kind === "start");
  const task = execute(scope, known(start, "a nested workflow's start"), lengths);
  const { notices } = run.scheduler.port;
  return { ...(yield* notices ? noticed(task, execution, notices) : task), scope };
}

function* noticed(task: Task<Finished>, execution: Execution, notices: Notice[]): Task<Finished> {
  let end: Notice = { kind: "left", execution, failure: undefined };
  notices.push({ kind: "entered", execution });
  try {
    const finished = yield* task;
    end = { kind: "finished", execution, finish: finished.finish.name, output: finished.result.handle };
    return finished;
  } catch (error) {
    if (error instanceof Failed) end = { kind: "left", execution, failure: error.entry };
    throw error;
  } finally {
    notices.push(end);
  }
}

/** A nested start's input, from the parent's slots. A read with an empty field name is the whole input. */
function nestedInput({ node, inputs, execution, item }: Visit): {
  input: Handle;
  lengths: Record<string, number>;
} {
  if (node.passesTask) return { input: { kind: "task", of: item ?? execution.input }, lengths: {} };
  const fields: Record<string, Handle> = {};
  const lengths: Record<string, number> = {};
  node.reads.forEach(({ field }, index) => {
    const held = known(inputs[index], "a nested workflow's input");
    fields[field] = held.handle;
    if (held.length !== undefined) lengths[field] = held.length;
  });
  return { input: fields[""] ?? { kind: "record", fields }, lengths };
}
