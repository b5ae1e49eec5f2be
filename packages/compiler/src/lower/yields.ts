import type { Shape } from "@agboss/core";
import { closure } from "../model/digraph.js";
import { sameShape } from "../model/shapes.js";
import { type DraftBranch, type DraftExit, type DraftLaunch, type DraftNode, targetsOf } from "./draft.js";

/** The nodes that one branch of a launch can visit, leaving out those inside its own launches. */
function regionOf(branch: DraftBranch, launch: DraftLaunch): Set<DraftNode> {
  return closure<DraftNode>([branch.to], (node) => stepsWithin(node, launch, () => true));
}

function stepsWithin(
  node: DraftNode,
  launch: DraftLaunch,
  follows: (exit: DraftExit) => boolean,
): DraftNode[] {
  const exits = targetsOf({ ...node, exits: node.exits.filter(follows) });
  return [...exits, ...node.handlers.flatMap(({ to }) => (to === "join" ? [] : to))].filter(
    ({ depth }) => depth > launch.depth,
  );
}

/** Every shape that a branch may give to its join. */
export function shapesOf(branch: DraftBranch, launch: DraftLaunch): Shape[] {
  return [...regionOf(branch, launch)].flatMap((node) =>
    node.kind === "launch"
      ? node.gathers.map(({ into }) => into)
      : node.exits.flatMap(({ gives }) => gives.map(({ shape }) => shape)),
  );
}

/** Whether a branch that reaches its join has always given one of the shapes. */
function alwaysGives(branch: DraftBranch, launch: DraftLaunch, shapes: readonly Shape[]): boolean {
  const isWanted = (shape: Shape): boolean => shapes.some((one) => sameShape(one, shape));
  const passesBy = (node: DraftNode, exit: DraftExit): boolean =>
    node.kind === "launch"
      ? !node.gathers.some(({ mode, into }) => mode !== "optional" && mode !== "ifWritten" && isWanted(into))
      : !exit.gives.some(({ shape }) => isWanted(shape));
  const emptyHanded = closure<DraftNode>([branch.to], (node) =>
    stepsWithin(node, launch, (exit) => passesBy(node, exit)),
  );
  return ![...emptyHanded].some(
    (node) =>
      node.handlers.some(({ to }) => to === "join") ||
      node.exits.some((exit) => exit.to === "join" && passesBy(node, exit)),
  );
}

/** How many of the branches that a join takes can have given one of the shapes. */
export interface Yield {
  readonly isCertain: boolean;
  readonly most: number;
}

export function yieldOf(launch: DraftLaunch, shapes: readonly Shape[]): Yield {
  const { branches, quorum, items } = launch;
  const may = branches.map((branch) =>
    shapesOf(branch, launch).some((one) => shapes.some((shape) => sameShape(one, shape))),
  );
  const must = branches.map((branch) => alwaysGives(branch, launch, shapes));
  if (!quorum) {
    const isCertain =
      !items && branches.some((one, index) => must[index] && !one.onDemand && !one.skipsFailure);
    const givers = may.filter(Boolean).length;
    return { isCertain, most: items && givers > 0 ? Infinity : givers };
  }
  const groups = quorum.groups.map(
    ({ branches: listed = branches.map((_branch, index) => index), min, max }) => {
      const count = (flags: readonly boolean[]): number => listed.filter((index) => flags[index]).length;
      const others = items ? (must[0] ? 0 : Infinity) : listed.length - count(must);
      return { isCertain: others < min, most: Math.min(max, items && may[0] ? Infinity : count(may)) };
    },
  );
  return {
    isCertain: !quorum.reportsMiss && groups.every(({ isCertain }) => isCertain),
    most: Math.max(...groups.map(({ most }) => most)),
  };
}

/** Whether a branch's failure can reach the join as a value. */
export function skipsFailures({ branches, quorum }: DraftLaunch): boolean {
  return !!quorum || branches.some(({ skipsFailure }) => skipsFailure);
}

/** Numbers the branches that can visit the same node, so that their visits get distinct keys. */
export function numberCopies(launch: DraftLaunch): void {
  const inside = (node: DraftNode): DraftNode[] => [
    ...stepsWithin(node, launch, () => true),
    ...(node.kind === "launch" ? node.branches.map(({ to }) => to) : []),
  ];
  const regions = launch.branches.map((branch) => closure<DraftNode>([branch.to], inside));
  launch.branches.forEach((branch, index) => {
    const own = [...(regions[index] ?? [])];
    const sharers = launch.branches.filter((_other, at) => own.some((node) => regions[at]?.has(node)));
    const earlier = sharers.slice(0, sharers.indexOf(branch)).map(({ copy = 0 }) => copy);
    if (sharers.length > 1) branch.copy = Math.max(0, ...earlier) + 1;
  });
}
