export const NAMES = {
  agboss: "agboss",
  langgraph: "LangGraph.js",
  mastra: "Mastra",
  "openai-agents": "OpenAI Agents",
  "ai-sdk": "AI SDK",
  "hand-written": "Hand-written",
};

export const EVERYONE = Object.keys(NAMES);
export const PEERS = ["langgraph", "mastra", "openai-agents", "ai-sdk"];
/** The other two have agents, but no workflows of code. */
export const WITH_WORKFLOWS = ["agboss", "langgraph", "mastra", "hand-written"];
