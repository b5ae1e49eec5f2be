import {
  type FollowOptions,
  type NumberedEvent,
  serveServiceOverStdio,
  type TaskState,
} from "@agboss/agentcompose";
import { type App, checkOptionKeys } from "@agboss/runtime";
import { checkPrincipal } from "../http/authentication.js";
import {
  checkStreams,
  type ServiceOptions,
  STDIO_OPTIONS,
  type StdioOptions,
  WorkflowService,
} from "../serving/index.js";
import { PAUSES } from "./tasks.js";
import { callerOf, type ServedCaller, WorkflowAgent } from "./workflow-agent.js";

const NAME = "serveAgentComposeStdio";

/**
 * Serves an app as an AgentCompose agent over stdio. When the input ends, the running tasks are canceled, the paused
 * ones stay in the store, and it resolves. The app is yours to close.
 */
export async function serveAgentComposeStdio(
  app: App,
  options: ServiceOptions & StdioOptions = {},
): Promise<void> {
  checkOptionKeys(NAME, options, [...STDIO_OPTIONS, "starts", "onError", "exposeErrors"]);
  checkStreams(NAME, options);
  const { principal, input, output, maxBytes } = options;
  if (principal !== undefined) checkPrincipal("The principal", principal);
  const service = new WorkflowService(app, NAME, options);
  await serveServiceOverStdio(new PushingAgent(service), {
    input,
    output,
    maxBytes,
    caller: callerOf(principal),
    cancelsAtEnd: ({ extensions }) => extensions?.[PAUSES] === undefined,
    onError: service.onError,
  });
}

/** Over stdio, a task whose events cannot be read is reported as failed, and only a working task may fail. */
class PushingAgent extends WorkflowAgent {
  override follow(
    id: string,
    options: FollowOptions,
    caller: ServedCaller,
  ): Promise<AsyncIterable<NumberedEvent>> {
    return Promise.resolve(workingBeforeFailure(id, () => super.follow(id, options, caller)));
  }
}

async function* workingBeforeFailure(
  taskId: string,
  follow: () => Promise<AsyncIterable<NumberedEvent>>,
): AsyncGenerator<NumberedEvent> {
  let state: TaskState = "submitted";
  let id = 0;
  try {
    for await (const numbered of await follow()) {
      if (numbered.event.type === "status") state = numbered.event.state;
      id = numbered.id;
      yield numbered;
    }
  } catch (error) {
    if (state !== "working") yield { id: id + 1, event: { type: "status", taskId, state: "working" } };
    throw error;
  }
}
