// Random flows, as plain data that neither the compiler nor the runtime has a part in.

export type Dice = ReturnType<typeof dice>;

/** A seeded source of choices (mulberry32). */
export function dice(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (count: number) => Math.floor(next() * count);
  return {
    below,
    chance: (odds: number) => next() < odds,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}

export const DTOS = ["ADto", "BDto", "CDto", "DDto"];
export const listOf = (dto: string) => `listOf(${dto})`;
export const MAX_ITEMS = 2;

export interface Read {
  shape: string;
  optional: boolean;
}

/** A node by its class name. Its fields are named `f0`, `f1`, … */
interface Step {
  name: string;
  reads: Read[];
}

export interface Exit {
  gives?: string;
  about?: string;
  to: number;
}

export interface Handler {
  error: "Boom" | "VisitsLimitExceededError";
  to: number;
}

export interface Branch extends Step {
  gives: string;
}

export type Node = Step & { exits: Exit[]; handlers: Handler[]; maxVisits?: number } & (
    | { kind: "action" | "router" | "finish" }
    /** A nested workflow, of one action, that reads its one shape and gives one. */
    | { kind: "workflow" }
    /** An action, and the launch that follows it. The launch runs for each item if the action gives a list. */
    | {
        kind: "launch";
        gives?: string;
        branches: Branch[];
        policy: "all" | "skip" | "quorum";
        onJoinError?: number;
      }
  );

export interface Flow {
  seed: number;
  /** Whether transitions can say the same. */
  isPortable: boolean;
  takes: string[];
  /** The start leads to the first. The last is the finish. */
  nodes: Node[];
}

/** Every loop is bounded and every node is connected, so the only mistakes that a flow can have are in its data. */
export function generateFlow(seed: number): Flow {
  const { below, chance, pick } = dice(seed);
  const isPortable = seed % 3 === 0;
  const takes = DTOS.slice(0, 1 + below(2));
  const count = 3 + below(5);
  const given = [...takes];
  const give = (shape: string) => (given.push(shape), shape);
  const readsOf = (most: number): Read[] =>
    [...new Set(Array.from({ length: below(most + 1) }, () => pick(chance(0.95) ? given : DTOS)))].map(
      (shape) => ({ shape, optional: chance(0.25) }),
    );

  const nodes = Array.from({ length: count }, (_unused, index): Node => {
    const name = `N${index}`;
    const next = index + 1;
    const ahead = () => next + below(count - index);
    const anywhere = () => (chance(0.5) ? below(next) : ahead());
    const kind = pick(["action", "action", "action", "router", "router", "launch", "workflow"] as const);
    const node = { name, reads: readsOf(2), exits: [{ to: next }] as Exit[], handlers: [] as Handler[] };
    if (chance(0.2)) node.handlers.push({ error: "Boom", to: kind === "action" ? anywhere() : ahead() });

    if (kind === "workflow") {
      return {
        ...node,
        kind,
        reads: [{ shape: pick(given.filter((shape) => DTOS.includes(shape))), optional: false }],
        exits: [{ gives: give(pick(DTOS)), to: next }],
      };
    }
    if (kind === "launch") {
      const item = !isPortable && chance(0.4) ? pick(DTOS) : undefined;
      const policy = isPortable ? "all" : pick(["all", "all", "skip", "quorum"] as const);
      const branches = Array.from({ length: item ? 1 : 2 }, (_none, at): Branch => {
        const reads = item
          ? [{ shape: item, optional: false }, ...readsOf(1).filter(({ shape }) => shape !== item)]
          : readsOf(2);
        return { name: `${name}B${at}`, reads, gives: pick(DTOS) };
      });
      const launch = {
        ...node,
        kind,
        gives: item && give(listOf(item)),
        branches,
        policy,
        onJoinError: !isPortable && chance(0.3) ? ahead() : undefined,
      };
      for (const { shape } of joinGives(launch)) give(shape);
      return launch;
    }

    if (kind === "router") {
      node.exits = [...new Set([next, anywhere(), anywhere()])].map((to) => ({ to }));
    } else if (!isPortable && chance(0.3)) {
      const first = below(DTOS.length);
      node.exits = [next, anywhere()].map((to, at) => ({
        gives: give(DTOS[(first + at) % DTOS.length]),
        to,
      }));
    } else if (chance(0.85)) {
      const about = !isPortable && chance(0.15) ? pick(given) : undefined;
      node.exits = [{ gives: give(pick(DTOS)), about, to: next }];
    }
    const loops = [...node.exits, ...node.handlers].some(({ to }) => to <= index);
    const maxVisits = loops || chance(0.15) ? 1 + below(2) : undefined;
    if (maxVisits && chance(0.4)) node.handlers.push({ error: "VisitsLimitExceededError", to: ahead() });
    return { ...node, kind, maxVisits };
  });
  nodes.push({ kind: "finish", name: "End", reads: readsOf(2), exits: [], handlers: [] });
  return { seed, isPortable, takes, nodes };
}

/** What a launch's join states that it returns. */
export function joinGives({
  gives,
  branches,
  policy,
}: {
  gives?: string;
  branches: Branch[];
  policy: string;
}): Read[] {
  const [first, second] = branches.map((branch) => branch.gives);
  if (gives || first === second) return [{ shape: listOf(first), optional: false }];
  return [first, second].map((shape) => ({ shape, optional: policy !== "all" }));
}
