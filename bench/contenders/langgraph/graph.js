import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

/** Nodes in a row, each adding one. With `hasText`, the last also adds the length of the input's text. */
export function chainGraph({ size, hasText }) {
  const graph = new StateGraph(new StateSchema({ count: z.int(), ...(hasText && { text: z.string() }) }));
  for (let step = 1; step <= size; step++) {
    graph.addNode(
      `step${step}`,
      hasText && step === size
        ? async ({ count, text }) => ({ count: count + 1 + text.length })
        : async ({ count }) => ({ count: count + 1 }),
    );
    graph.addEdge(step === 1 ? START : `step${step - 1}`, `step${step}`);
  }
  return graph.addEdge(`step${size}`, END);
}
