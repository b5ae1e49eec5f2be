import type { AgentService, Caller } from "../service.js";
import { AgentError, ErrorCodes } from "../wire/errors.js";
import { checkedParams } from "../wire/params.js";

/** Checks a call's params and makes it. `tasks/subscribe` gives a snapshot; streaming is up to the transport. */
export async function dispatch<Who extends Caller>(
  service: AgentService<Who>,
  method: string,
  params: unknown,
  caller: Who,
): Promise<unknown> {
  switch (method) {
    case "agent/describe":
      return service.describe();
    case "agent/configure":
      return service.configure(checkedParams("agent-configure", params).config, caller);
    case "tasks/submit": {
      const { goal, ...options } = checkedParams("task-submit", params);
      return service.submit(goal, options, caller);
    }
    case "tasks/get":
    case "tasks/subscribe":
      return service.get(checkedParams("task-ref", params).id, caller);
    case "tasks/cancel":
      return service.cancel(checkedParams("task-ref", params).id, caller);
    case "tasks/provideInput": {
      const { id, input } = checkedParams("task-provide-input", params);
      return service.provideInput(id, input, caller);
    }
    default:
      throw new AgentError(
        ErrorCodes.MethodNotFound,
        `There is no method ${JSON.stringify(method.slice(0, 100))}.`,
      );
  }
}
