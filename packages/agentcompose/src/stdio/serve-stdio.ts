import type { AgentDefinition } from "../agent/define-agent.js";
import { AgentRuntime, RUNTIME_OPTIONS, type RuntimeOptions } from "../agent/runtime.js";
import { ANONYMOUS } from "../service.js";
import { checkOptions } from "../support/options.js";
import { serveServiceOverStdio, type StdioOptions } from "./serve-service.js";

export interface ServeStdioOptions extends StdioOptions, RuntimeOptions {
  /** How long canceled handlers get to clean up after stdin has ended, before the process exits: 2000 by default. */
  readonly graceMs?: number | undefined;
}

/** Serves the agent on stdin and stdout. When the input ends, it cancels the unfinished tasks and reports that. */
export function serveStdio(agent: AgentDefinition, options: ServeStdioOptions = {}): AgentRuntime {
  checkOptions("serveStdio", options, [
    "input",
    "output",
    "maxBytes",
    "maxDepth",
    "graceMs",
    ...RUNTIME_OPTIONS,
  ]);
  const { secrets, maxActiveTasks, onError, input = process.stdin, graceMs = 2000 } = options;
  const runtime = new AgentRuntime(agent, { secrets, maxActiveTasks, onError });
  void serveServiceOverStdio(runtime, { ...options, caller: ANONYMOUS }).then(async () => {
    await runtime.close();
    // A handler that ignores its signal would keep the process running with nobody to stop it.
    if (input === process.stdin) setTimeout(() => process.exit(), graceMs).unref();
  });
  return runtime;
}
