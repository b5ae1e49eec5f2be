import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { chainGraph } from "./graph.js";

export function open({ size, hasText, path }) {
  const checkpointer = SqliteSaver.fromConnString(path);
  checkpointer.db.pragma("synchronous = NORMAL");
  const graph = chainGraph({ size, hasText }).compile({ checkpointer });
  let configurable;
  return {
    run(input) {
      configurable = { thread_id: crypto.randomUUID() };
      return graph.invoke(input, { configurable, recursionLimit: size + 1, durability: "sync" });
    },
    readBack: async () => (await graph.getState({ configurable })).values,
  };
}
