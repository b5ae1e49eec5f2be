/**
 * `.agboss/types.d.ts` adds a `"~agboss"` property to the type of each node's class. The types below only look
 * it up: the compiler has done the working out.
 */
type Generated<Node, Key extends string> = Node extends { readonly "~agboss": Record<Key, infer Type> }
  ? Type
  : "To get this type, give the class its decorator, run `agboss build`, and include .agboss/**/* in tsconfig.json";

/** What a node's handler receives. For a start: what `app.execute` takes. */
export type InputOf<Node> = Generated<Node, "input">;

/** What a node's handler returns. */
export type OutputOf<Node> = Generated<Node, "output">;

/** What a code router returns: the class of a route's target, or a list of them before a launch. */
export type Route<Router> = Generated<Router, "route">;
