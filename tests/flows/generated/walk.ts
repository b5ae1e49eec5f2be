import { type Flow, joinGives, listOf, MAX_ITEMS, type Node, type Read } from "./model.js";

// The rules of scope, applied to one path at a time, to every path. It shares nothing with the analyser.

/** One version of a value, and the versions that it was built from. */
interface Version {
  readonly from: readonly Version[];
}

type Scope = Readonly<Record<string, Version | undefined>>;

export interface Walked {
  /** Every bad read on any path, as `Node.field code`. */
  readonly bad: Set<string>;
  /** Every read, as `Node.field`, that is the first bad one on some path. */
  readonly first: Set<string>;
  mostSteps: number;
}

/** A version is out of date once anything that it was built from has left the scope, or is out of date. */
function isStale(version: Version, scope: Scope): boolean {
  return version.from.some((source) => !Object.values(scope).includes(source) || isStale(source, scope));
}

/** Writes values side by side. Each is built from what its step read, short of what that step's own write outdates. */
function write(
  scope: Scope,
  values: readonly { shape: string; read: readonly string[]; about?: string }[],
): Scope {
  const entries = values.map(({ shape, read, about }) => {
    const without = { ...scope, [shape]: undefined, [`emptied ${shape}`]: undefined };
    const usable = (version: Version | undefined): version is Version =>
      !!version && !isStale(version, scope);
    const sources = read.map((one) => scope[one]).filter(usable);
    const from = [
      ...sources.flatMap((one) => (one === scope[shape] ? one.from : [one])),
      ...(about && about !== shape ? [scope[about]] : []),
    ];
    return [shape, { from: from.filter(usable).filter((one) => !isStale(one, without)) }];
  });
  const replaced = values.map(({ shape }) => [`emptied ${shape}`, undefined]);
  return { ...scope, ...Object.fromEntries([...replaced, ...entries]) };
}

export function walkEveryPath({ takes, nodes }: Flow): Walked {
  const walked: Walked = { bad: new Set(), first: new Set(), mostSteps: 0 };
  const shapes = (reads: readonly Read[]) => reads.map(({ shape }) => shape);

  /** Returns whether the path is still free of bad reads. */
  function read(
    name: string,
    reads: readonly Read[],
    scope: Scope,
    isClean: boolean,
    isWhole = false,
  ): boolean {
    let isGood = true;
    reads.forEach(({ shape, optional }, index) => {
      const version = scope[shape];
      const code = version
        ? isStale(version, scope) && "input.outdated-on-path"
        : !optional && "input.missing-on-path";
      if (!code) return;
      const field = `${name}.${isWhole ? shape : `f${index}`}`;
      walked.bad.add(`${field} ${code}`);
      if (isClean) walked.first.add(field);
      isGood = false;
    });
    return isClean && isGood;
  }

  /** The scopes that a launch's join can end with. */
  function joined(node: Extract<Node, { kind: "launch" }>, scope: Scope): Scope[] {
    const item = node.gives && node.branches[0].reads[0].shape;
    const readBy = (shape: string) =>
      node.branches
        .filter(({ gives }) => shape === gives || shape === listOf(gives))
        .flatMap(({ reads }) => shapes(reads).map((one) => (one === item ? listOf(one) : one)));
    const values = joinGives(node).map(({ shape, optional }) => ({ shape, optional, read: readBy(shape) }));
    const outcomes = values[0].optional
      ? [values, [values[0]], [values[1]], ...(node.policy === "skip" ? [[]] : [])]
      : [values];
    return outcomes.map((coming) => {
      // A value that does not come empties its slot. What it was the source of stays current until the next one.
      const after = { ...write(scope, coming) };
      for (const { shape } of values.filter((one) => !coming.includes(one) && after[one.shape])) {
        [after[`emptied ${shape}`], after[shape]] = [after[shape], undefined];
      }
      return after;
    });
  }

  function visit(
    index: number,
    scope: Scope,
    visits: readonly number[],
    steps: number,
    wasClean: boolean,
  ): void {
    const node = nodes[index];
    const handlerOf = (error: string) => node.handlers.find((handler) => handler.error === error)?.to;
    const go = (to: number | undefined, after: Scope, taken: number, isClean: boolean) => {
      walked.mostSteps = Math.max(walked.mostSteps, taken);
      if (to !== undefined) visit(to, after, visits.with(index, visits[index] + 1), taken, isClean);
    };
    if (visits[index] >= (node.maxVisits ?? Infinity))
      return go(handlerOf("VisitsLimitExceededError"), scope, steps, wasClean);

    const isClean = read(node.name, node.reads, scope, wasClean, node.kind === "workflow");
    if (node.kind === "finish") return;
    go(handlerOf("Boom"), scope, steps + 1, isClean);
    const gives = (shape: string | undefined, about?: string) =>
      shape ? write(scope, [{ shape, read: shapes(node.reads), about }]) : scope;
    if (node.kind !== "launch") {
      for (const exit of node.exits) go(exit.to, gives(exit.gives, exit.about), steps + 1, isClean);
      return;
    }

    const atLaunch = gives(node.gives);
    const cleanBranches = node.branches.map(({ name, reads }) => {
      // A branch's item hides the outer value of its shape, which stays current.
      const item = node.gives
        ? { [`outer ${reads[0].shape}`]: atLaunch[reads[0].shape], [reads[0].shape]: { from: [] } }
        : {};
      return read(name, reads, { ...atLaunch, ...item }, isClean);
    });
    const taken = steps + 1 + (node.gives ? MAX_ITEMS : node.branches.length);
    go(node.onJoinError, atLaunch, taken, cleanBranches.every(Boolean));
    for (const after of joined(node, atLaunch))
      go(node.exits[0].to, after, taken, cleanBranches.every(Boolean));
  }

  visit(
    0,
    Object.fromEntries(takes.map((shape) => [shape, { from: [] }])),
    nodes.map(() => 0),
    0,
    true,
  );
  return walked;
}
