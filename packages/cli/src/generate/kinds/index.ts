import type { Generator } from "../generator.js";
import { a2aAgent } from "./a2a-agent.js";
import { action } from "./action.js";
import { agent } from "./agent.js";
import { arbiter } from "./arbiter.js";
import { budget } from "./budget.js";
import { channel } from "./channel.js";
import { compaction } from "./compaction.js";
import { environment } from "./environment.js";
import { inputGuardrail, outputGuardrail } from "./guardrail.js";
import { judge } from "./judge.js";
import { mcp } from "./mcp.js";
import { modelProvider } from "./model-provider.js";
import { healthCheck, observer } from "./operations.js";
import { pause } from "./pause.js";
import { piiPolicy } from "./pii-policy.js";
import { rag } from "./rag.js";
import { router } from "./router.js";
import { service } from "./service.js";
import { tool } from "./tool.js";
import { workflow } from "./workflow.js";

export const GENERATORS: readonly Generator[] = [
  agent,
  tool,
  mcp,
  rag,
  action,
  pause,
  channel,
  router,
  arbiter,
  judge,
  inputGuardrail,
  outputGuardrail,
  piiPolicy,
  compaction,
  service,
  a2aAgent,
  environment,
  modelProvider,
  observer,
  healthCheck,
  budget,
  workflow,
];
