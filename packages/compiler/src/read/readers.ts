import type { Part } from "@agboss/core";
import type { Component } from "../model/component.js";
import type { Decorated, ReadContext } from "./class-reader.js";
import { readAction } from "./components/action.js";
import { readAgent } from "./components/agent.js";
import { readArbiter } from "./components/arbiter.js";
import { readBudget } from "./components/budget.js";
import { readChannel, readChannelRole } from "./components/channel.js";
import { readCompaction } from "./components/compaction.js";
import { readFinish, readStart } from "./components/endpoints.js";
import { readGuardrail } from "./components/guardrail.js";
import { readJudge } from "./components/judge.js";
import { readMcpServer } from "./components/mcp-server.js";
import { readModelProvider } from "./components/model-provider.js";
import { readApplication, readWorkflow } from "./components/modules.js";
import { readHealthCheck } from "./components/operations.js";
import { readPause } from "./components/pause.js";
import { readPiiPolicy } from "./components/pii-policy.js";
import { readRag } from "./components/rag.js";
import { readRemoteAgent } from "./components/remote-agent.js";
import { readReplyInterpreter } from "./components/reply-interpreter.js";
import { readQuorumRouter, readRouter } from "./components/router.js";
import { readService, readStrategy } from "./components/service.js";
import { readTool } from "./components/tool.js";

type Reader = (context: ReadContext, decorated: Decorated) => Component;

/** One reader for each class decorator. A new component kind starts here. */
export const READERS = new Map<string, readonly [Part["kind"], Reader]>([
  ["Injectable", ["service", readService]],
  ["HealthCheck", ["service", readHealthCheck]],
  ["Tool", ["tool", readTool]],
  ["McpServer", ["service", readMcpServer]],
  ["McpTool", ["tool", readTool]],
  ["A2AAgent", ["service", readRemoteAgent]],
  ["AgentComposeAgent", ["service", readRemoteAgent]],
  ["Rag", ["rag", readRag]],
  ["Channel", ["channel", readChannel]],
  ["ChannelRole", ["channelRole", readChannelRole]],
  ["ReplyInterpreter", ["replyInterpreter", readReplyInterpreter]],
  ["ModelProvider", ["modelProvider", readModelProvider]],
  ["PiiPolicy", ["piiPolicy", readPiiPolicy]],
  ["Agent", ["agent", readAgent]],
  ["Action", ["action", readAction]],
  ["WorkflowAction", ["action", readAction]],
  ["WorkflowPause", ["pause", readPause]],
  ["Router", ["router", readRouter]],
  ["QuorumRouter", ["quorumRouter", readQuorumRouter]],
  ["BatchParallelStrategy", ["strategy", readStrategy]],
  ["Compaction", ["compaction", readCompaction]],
  ["Arbiter", ["arbiter", readArbiter]],
  ["Budget", ["budget", readBudget]],
  ["Judge", ["judge", readJudge]],
  ["InputGuardrail", ["guardrail", readGuardrail]],
  ["OutputGuardrail", ["guardrail", readGuardrail]],
  ["WorkflowStart", ["start", readStart]],
  ["WorkflowFinish", ["finish", readFinish]],
  ["Workflow", ["workflow", readWorkflow]],
  ["Application", ["application", readApplication]],
]);
