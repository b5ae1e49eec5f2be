import { chainGraph } from "./graph.js";

export function open({ size }) {
  const graph = chainGraph({ size }).compile();
  return { run: (input) => graph.invoke(input, { recursionLimit: size + 1 }) };
}
