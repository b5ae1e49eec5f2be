// Graph algorithms, all without recursion: a flow may be thousands of nodes long.

type Successors<Node> = (node: Node) => Iterable<Node>;

/** Everything that can be reached from `from`, `from` included, nearest first. */
export function closure<Node>(from: Iterable<Node>, next: Successors<Node>): Set<Node> {
  const seen = new Set(from);
  for (const node of seen) for (const one of next(node)) seen.add(one);
  return seen;
}

/** A shortest way from a node back to itself, with that node at both ends. */
export function shortestCycle<Node>(start: Node, next: Successors<Node>): Node[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [node, way] of ways) {
    for (const one of next(node)) {
      if (one === start) return [...way, start];
      if (!ways.has(one)) ways.set(one, [...way, one]);
    }
  }
  return undefined;
}

/** Tarjan's strongly connected components. Each comes after every component that it leads to. */
export function components<Node>(nodes: Iterable<Node>, next: Successors<Node>): Node[][] {
  interface Visit {
    readonly node: Node;
    readonly index: number;
    readonly rest: Iterator<Node>;
    lowest: number;
    isOpen: boolean;
  }
  const found: Node[][] = [];
  const visits = new Map<Node, Visit>();
  const open: Visit[] = [];
  const trail: Visit[] = [];
  const enter = (node: Node): void => {
    const index = visits.size;
    const visit = { node, index, lowest: index, rest: next(node)[Symbol.iterator](), isOpen: true };
    visits.set(node, visit);
    open.push(visit);
    trail.push(visit);
  };

  for (const root of nodes) {
    if (!visits.has(root)) enter(root);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const step = visit.rest.next();
      if (!step.done) {
        const seen = visits.get(step.value);
        if (!seen) enter(step.value);
        else if (seen.isOpen) visit.lowest = Math.min(visit.lowest, seen.index);
        continue;
      }
      trail.pop();
      const caller = trail.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
      if (visit.lowest !== visit.index) continue;
      const members = open.splice(open.lastIndexOf(visit));
      for (const member of members) member.isOpen = false;
      found.push(members.map(({ node }) => node));
    }
  }
  return found;
}
