import { END, ReducedValue, Send, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

const Counts = z.array(z.object({ count: z.int() }));

export function open() {
  const State = new StateSchema({
    items: Counts,
    results: new ReducedValue(
      Counts.default(() => []),
      { inputSchema: Counts, reducer: (all, more) => all.concat(more) },
    ),
  });
  const graph = new StateGraph(State)
    .addNode("step", async ({ count }) => ({ results: [{ count: count + 1 }] }))
    .addConditionalEdges(START, ({ items }) => items.map((item) => new Send("step", item)), ["step"])
    .addEdge("step", END)
    .compile();
  return { run: async (items) => (await graph.invoke({ items })).results };
}
