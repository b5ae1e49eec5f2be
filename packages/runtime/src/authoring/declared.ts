/**
 * What `listOf`, `start(…).toAgent(…)` and the rest of the flow language return when the program runs.
 * The compiler has already read their meaning from the source. All that the runtime needs from them is the
 * classes they name, so each keeps its arguments, in order, and nothing else.
 */
export class Declared {
  constructor(
    readonly name: string,
    readonly args: readonly unknown[],
  ) {}
}

const METHODS = [
  ...[
    "toAgent",
    "toRouter",
    "toAction",
    "toWorkflow",
    "toPause",
    "toFinish",
    "returns",
    "chooseOne",
    "switch",
    "onError",
  ],
  ...["toParallelAgents", "toParallelActions", "toParallelWorkflows", "acceptedBy", "priority", "min", "max"],
  ...["join", "joinQuorum", "joinQuorumGroups", "onJoinError"],
  ...["next", "routes", "nextParallel", "batchParallel", "compensateWith"],
];

for (const method of METHODS) {
  Object.defineProperty(Declared.prototype, method, {
    value(this: Declared, ...args: unknown[]): Declared {
      return new Declared(this.name, [...this.args, ...args]);
    },
  });
}

/** A function of the flow language. Its type comes from the constant that it is assigned to. */
export function declaring(name: string): (...args: unknown[]) => never {
  return (...args) => new Declared(name, args) as never;
}

/** Keeps the declarations apart for the type checker; no such property exists. */
export interface Tagged<Tag extends string> {
  readonly "~declares": Tag;
}
