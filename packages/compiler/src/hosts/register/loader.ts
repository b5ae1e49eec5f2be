// A bundle of its own, though no public entry: Node loads it by URL into its loader thread.
export { load, loadEither, resolve } from "./hooks.js";
export { compileSource, resolveSource } from "./sources.js";
