import type { AnyClass } from "./class.js";
import { declaring, type Tagged } from "./declared.js";
import type { OptionalShape } from "./shapes.js";

/** A node: a class, or a second place for one. */
export type Place = AnyClass | Tagged<"node">;
export type Transition = Tagged<"transition">;

export interface BatchOptions {
  /** The most batches that run at once. */
  readonly concurrencyLimit?: number;
  /** 1 by default. Above 1, the target gets a list of items. */
  readonly batchSize?: number;
  /** The most items that the launch takes. Without it, the workflow has no bound on its steps. */
  readonly maxItems?: number;
  /** What a longer list does. By default it fails the launch before any batch starts. */
  readonly overflow?: "fail" | "truncate";
}

export interface From {
  next(target: Place): Transition;
  /** Continues a router along its own routes. */
  routes(): Transition;
  nextParallel(...targets: (Place | OptionalShape)[]): Transition;
  /** Waits for those of these nodes that were started. */
  join(target: Place): Transition;
  /** Runs the target once for each batch of the items that the strategy extracts. */
  batchParallel(target: Place, strategy: AnyClass, options?: BatchOptions): Transition;
  /** Goes on once enough branches have voted; the `@QuorumRouter` decides where. */
  joinQuorum(
    router: Place,
    options: { readonly min: number; readonly max?: number; readonly timeoutSeconds?: number },
  ): { routes(...targets: Place[]): Transition };
}

export interface Caught {
  next(target: Place): Transition;
  /** `next`, under a name that says what the target is for. */
  compensateWith(target: Place): Transition;
}

export const from: (...nodes: [Place, ...Place[]]) => From = declaring("from");
/** A straight line. A router may only be last. */
export const chain: (...nodes: [Place, Place, ...Place[]]) => Transition = declaring("chain");
/** Takes a node's failure: of the class given, or any. */
export const catchError: (node: Place, error?: AnyClass<Error>) => Caught = declaring("catchError");
/** A second place for a class, under a name of its own. */
export const node: (component: AnyClass, name: string) => Tagged<"node"> = declaring("node");
/** A route that runs several targets side by side. */
export const parallel: (...targets: (Place | OptionalShape)[]) => Tagged<"parallel"> = declaring("parallel");
