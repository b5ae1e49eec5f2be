// Where a run's steps lie on a graph, and which edges they took.
import type { Flow, GraphEdge, Model, Run } from "../api/index.js";
import type { Marks, NodeMark } from "../graph/marks.js";
import type { Step, StepState } from "./story.js";

/** The node of each workflow that a step's key passes through, outermost first. */
export function nodesOn({ flows }: Model, workflow: string, key: string): string[] {
  let flow = flows.find(({ name }) => name === workflow);
  return key.split("/").map((segment) => {
    const step = segment.replace(/[#~:].*/, "");
    const undo =
      segment.endsWith(":compensation") &&
      flow?.edges.find(({ from, kind }) => from === step && kind === "undo");
    const node = undo ? undo.to : step;
    const nested = flow?.nodes.find(({ name }) => name === node)?.workflow;
    flow = flows.find(({ name }) => name === nested);
    return node;
  });
}

/** `within` names the nodes that lead from the run's workflow to `flow`. */
export function marksOfRun(
  model: Model,
  run: Run,
  steps: readonly Step[],
  flow: Flow,
  within: readonly string[],
): Marks {
  const visits = new Map<string, Step[]>();
  for (const step of steps) {
    const path = nodesOn(model, run.workflow, step.key);
    const name = path[within.length];
    if (name === undefined || within.some((node, depth) => path[depth] !== node)) continue;
    visits
      .set(name, visits.get(name) ?? [])
      .get(name)
      ?.push(step);
  }
  const nodes = new Map<string, NodeMark>();
  for (const [name, own] of visits) {
    const keys = new Set(own.map(({ key }) => key.split("/")[within.length]));
    nodes.set(name, { state: stateOf(own), visits: keys.size });
  }

  // Starts, launches, joins and most finishes do no work, so their part is told by the steps around them.
  const isTop = within.length === 0;
  const reach = (name: string): void => void nodes.set(name, nodes.get(name) ?? { state: "finished" });
  const kinds = new Map(flow.nodes.map(({ name, kind }) => [name, kind]));
  const leaving = (name: string): GraphEdge[] => flow.edges.filter(({ from }) => from === name);
  const wasReached = (name: string, seen: readonly string[] = []): boolean =>
    nodes.has(name) ||
    (kinds.get(name) === "launch" &&
      !seen.includes(name) &&
      leaving(name).some(({ to }) => wasReached(to, [...seen, name])));
  for (const { name, kind } of flow.nodes) {
    const isBegun =
      kind === "start" && (isTop ? name === run.start : leaving(name).some(({ to }) => wasReached(to)));
    if (isBegun || (isTop && name === run.finish)) reach(name);
  }
  const isAtRest = [...nodes.values()].every(({ state }) => state !== "running" && state !== "paused");

  const wasTaken = ({ from, to, kind, label, route }: GraphEdge): boolean => {
    const own = visits.get(from) ?? [];
    const isNested = kinds.get(from) === "workflow";
    if (kind === "undo") return visits.get(to)?.some(({ key }) => key.includes(":compensation")) ?? false;
    if (kind === "error") {
      // A launch fails with no step of its own, but then its join has no other way out.
      const isStuck =
        kinds.get(from) === "join" &&
        leaving(from).every((way) => way.kind === "error" || !wasReached(way.to));
      return wasReached(to) && (isStuck || own.some(({ state }) => state === "failed"));
    }
    if (kind === "route") return own.some(({ routes }) => routes?.includes(route ?? ""));
    if (kind === "case" && !isNested && own.some(({ gave }) => gave !== undefined)) {
      return own.some(({ gave }) => gave === label);
    }
    const hasGone =
      own.length === 0 ||
      (isNested ? nodes.get(from)?.state === "finished" : own.some(({ state }) => state === "finished"));
    const isCertain =
      kind === "next" && (kinds.get(to) === "join" || (kinds.get(to) === "finish" && !isTop && isAtRest));
    return hasGone && (isCertain || wasReached(to));
  };
  const edges = new Set<GraphEdge>();
  for (const [name] of nodes) {
    for (const edge of leaving(name).filter(wasTaken)) {
      edges.add(edge);
      reach(edge.to);
    }
  }
  return { tone: "run", nodes, edges };
}

/** What is under way shows first, and otherwise how the last step that was not given up ended. */
function stateOf(steps: readonly Step[]): StepState {
  const open = (["running", "paused"] as const).find((state) => steps.some((step) => step.state === state));
  return open ?? steps.findLast(({ state }) => state !== "cancelled")?.state ?? "cancelled";
}
