import type { Refusal, Visit } from "../effects/effect.js";
import type { Handle, Held } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import { exitOf, type FlowNode, JOIN, type StepNode } from "../manifest/graph.js";
import { agentLoop } from "./agent-loop.js";
import { ask } from "./ask.js";
import { heldFailure, refuse } from "./failures.js";
import type { Frame } from "./frame.js";
import { handlerFor, STEPS_LIMIT_CLASS } from "./handlers.js";
import { launch } from "./launch.js";
import { nested } from "./nested.js";
import { type Done, Failed, type Task } from "./scheduler.js";
import type { Scope } from "./scope.js";
import { prepare } from "./stages.js";

/** How an execution ended. */
export interface Finished {
  readonly finish: StepNode;
  readonly result: Omit<Held, "producer">;
}

/** Gives a start's values to the scope, and runs the workflow to a finish. */
export function execute(
  scope: Scope,
  start: StepNode,
  lengths: Readonly<Record<string, number>>,
): Task<Finished> {
  const { input } = scope.frame.execution;
  const exit = known(start.exits[0], "a start's exit");
  scope.trail.push(start.name);
  for (const write of exit.writes) {
    const { field } = write;
    const handle: Handle = field === undefined ? input : { kind: "field", of: input, name: field };
    scope.write(write, handle, start.component, write.shape.list ? lengths[field ?? ""] : undefined);
  }
  const stages = scope.frame.plan.stages?.[start.component];
  const flow = walk(scope, exit.to, 0) as Task<Finished>;
  return stages && !scope.frame.execution.startedBy
    ? after(prepare(scope.visitOf(start, 1), stages), flow)
    : flow;
}

function* after<Result>(first: Task<unknown>, second: Task<Result>): Task<Result> {
  yield* first;
  return yield* second;
}

/**
 * Follows edges from a node. At depth 0 that ends in a finish. A branch ends where it reaches its join, or a
 * node outside its launch, and returns that edge's target.
 */
export function* walk(scope: Scope, from: number, depth: number): Task<Finished | number> {
  const { saga } = scope.frame.run;
  let at = from;
  while (at !== JOIN) {
    const node = scope.frame.node(at);
    if (node.depth < depth) break;
    if (node.kind !== "action") scope.inStepLimitHandler = false;
    const mark = saga.debts.length;
    const number = scope.countVisit(at);
    try {
      if (node.kind === "launch") {
        at = yield* launch(scope, node, scope.keyOf(node, number));
        continue;
      }
      const visit = scope.visitOf(node, number);
      const refusal = refusalOf(scope, visit);
      if (refusal) yield* refuse(visit.key, node, refusal);
      admit(scope, visit);

      if (node.kind === "finish") return yield* finish(scope, visit);
      if (node.isUndo) at = yield* saga.undoInFlow(scope, visit, step(scope, visit));
      // Most steps are one effect, and that needs no generator of its own.
      else if (isOneEffect(scope, node)) {
        at = leave(scope, node, yield { kind: "step", key: visit.key, visit });
      } else at = yield* step(scope, visit);
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      const key = scope.keyOf(node, scope.visitsOf(at));
      at = handle(scope, node, error);
      if (saga.debts.length > mark) yield* saga.afterFailure(scope, node, key, mark, at);
    }
  }
  return at;
}

function isOneEffect({ frame }: Scope, { kind, component, undo, commits }: StepNode): boolean {
  return kind === "action" ? !undo && !commits : kind === "router" && !frame.plan.stages?.[component];
}

/** Runs one visit, and returns the next node. */
function* step(scope: Scope, visit: Visit): Task<number> {
  const { node, key } = visit;
  const { saga, scheduler } = scope.frame.run;
  if (node.kind === "workflow") return yield* nested(scope, visit);
  if (node.kind === "pause") return leave(scope, node, yield* ask(visit, undefined));

  const stages = scope.frame.plan.stages?.[node.component];
  const ready = stages ? yield* prepare(visit, stages) : visit;
  const debt = node.undo || node.commits ? saga.open(scope, visit) : undefined;
  if (node.kind === "agent") {
    const answer = yield* agentLoop(scheduler, ready, stages, debt);
    debt?.incur(answer.entry, answer.facts);
    return leave(scope, node, answer);
  }
  const effect = { kind: "step", key, visit: ready } as const;
  return leave(scope, node, debt ? yield* debt.perform(effect) : yield effect);
}

/** Whether the node counts towards `maxSteps`. */
function isStep({ kind, isUndo }: StepNode): boolean {
  return (kind === "agent" || kind === "action" || kind === "router") && !isUndo;
}

function refusalOf(scope: Scope, { node, number, inputs }: Visit): Refusal | undefined {
  if (node.maxVisits !== undefined && number > node.maxVisits) {
    return { rule: "visits", limit: node.maxVisits };
  }
  if (isStep(node) && !scope.inStepLimitHandler) {
    for (let frame: Frame | undefined = scope.frame; frame; frame = frame.parent) {
      if (frame.steps >= frame.maxSteps) return { rule: "steps", limit: frame.maxSteps };
    }
  }
  // The compiler has proved every input present, unless a handler threw one of the flow's own limit errors.
  let index = 0;
  for (const { optional, field } of node.reads) {
    if (!inputs[index++] && !optional) return { rule: "absentInput", field };
  }
  return undefined;
}

function admit(scope: Scope, visit: Visit): void {
  scope.trail.push(visit.node.name);
  scope.lastVisit = visit;
  scope.lastResult = undefined;
  if (!isStep(visit.node)) return;
  for (let frame: Frame | undefined = scope.frame; frame; frame = frame.parent) frame.steps++;
}

/** Takes a step's result into the scope, and returns the next node. */
function leave(scope: Scope, node: StepNode, { entry, facts }: Done): number {
  if (node.picksBranches) scope.picked = facts.routes;
  const exit = exitOf(node, facts.routes ? facts.routes[0] : facts.gave);
  if (facts.gave !== undefined) {
    const result: Handle = { kind: "entry", entry };
    for (const write of exit.writes) scope.write(write, result, node.component, facts.length);
    if (node.contributes) scope.contribute(node.name, result);
    scope.lastResult = result;
  }
  return exit.to;
}

/** Returns the node that handles the failure, or passes the failure on. */
function handle(scope: Scope, node: FlowNode, failure: Failed): number {
  const handlers = failure.origin ? node.handlers.filter(({ ownOnly }) => !ownOnly) : node.handlers;
  failure.origin ??= {
    node: node.name,
    component: node.kind === "launch" ? scope.frame.plan.id : node.component,
    itemIndex: scope.itemIndex,
  };
  const handler = handlerFor(handlers, failure.facts.classes);
  if (!handler) throw failure;

  const held = heldFailure(failure);
  const { failureSlot } = scope.frame.plan.graph;
  if (failureSlot !== undefined) scope.set(failureSlot, held);
  scope.lastFailure = held.handle;
  scope.lastResult = undefined;
  scope.inStepLimitHandler = failure.facts.classes[0]?.[0] === STEPS_LIMIT_CLASS;
  return handler.to;
}

function* finish(scope: Scope, visit: Visit): Task<Finished> {
  const { node } = visit;
  if (node.result === "handler") {
    const { entry, facts } = yield { kind: "step", key: visit.key, visit };
    const label = known(facts.gave, "a finish's result");
    return { finish: node, result: { handle: { kind: "entry", entry }, label, length: facts.length } };
  }
  if (node.result === "slot") return { finish: node, result: known(visit.inputs[0], "a finish's value") };
  const latest: Handle = { kind: "latestText", of: scope.contributions };
  return { finish: node, result: { handle: latest, label: "WorkflowFinishTextDto", length: undefined } };
}
