import type { AgentDefinition } from "../agent/define-agent.js";
import { AgentRuntime, RUNTIME_OPTIONS, type RuntimeOptions } from "../agent/runtime.js";
import { dispatch } from "../rpc/dispatch.js";
import { ANONYMOUS } from "../service.js";
import { checkOptions } from "../support/options.js";
import { eventsOf } from "../task-log.js";
import { type AgentClient, clientOver } from "./client.js";

/** Runs an instance of the agent in this process. Values are copied in and out, as they would be over a wire. */
export function inProcess(agent: AgentDefinition, options: RuntimeOptions = {}): AgentClient {
  checkOptions("inProcess", options, RUNTIME_OPTIONS);
  const runtime = new AgentRuntime(agent, options);
  return clientOver({
    call: (method, params) => dispatch(runtime, method, params, ANONYMOUS),
    events: (id, signal) => eventsOf(runtime.follow(id, { signal })),
    close: () => runtime.close(),
  });
}
