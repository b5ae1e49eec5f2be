import {
  type AgentConfig,
  type AgentDescriptor,
  AgentError,
  type AgentService,
  type Caller,
  ErrorCodes,
  type FollowOptions,
  isAgentError,
  type NumberedEvent,
  type Part,
  type SubmitOptions,
  type Task,
} from "@agboss/agentcompose";
import { type AgbossError, checkId, type RunEvent } from "@agboss/runtime";
import {
  answerFrom,
  type Client,
  type OfferedStart,
  type Problem,
  type ProblemKind,
  startFrom,
  type WorkflowService,
} from "../serving/index.js";
import { capabilitiesOf, descriptorOf } from "./descriptor.js";
import { Narrator } from "./narrator.js";
import { askedIn, contentIn, taskOf, THREAD } from "./tasks.js";

export interface ServedCaller extends Caller {
  readonly client: Client;
}

export const callerOf = (client: Client): ServedCaller => ({ id: client?.owner ?? "", client });

const CODES: Readonly<Record<ProblemKind, number>> = {
  invalid: ErrorCodes.InvalidGoal,
  forbidden: ErrorCodes.InvalidParams,
  "not-found": ErrorCodes.TaskNotFound,
  conflict: ErrorCodes.InvalidState,
  limit: ErrorCodes.RateLimited,
  unavailable: ErrorCodes.InternalError,
  internal: ErrorCodes.InternalError,
};

const CODES_BY_CAUSE: Readonly<Record<string, number>> = {
  "option.invalid": ErrorCodes.InvalidParams,
  "pause.unknown": ErrorCodes.InvalidState,
  "serve.choose-start": ErrorCodes.CapabilityNotSupported,
};

/** An app as an AgentCompose agent: a capability is a start, and a task is a run. */
export class WorkflowAgent implements AgentService<ServedCaller> {
  private readonly descriptor: AgentDescriptor;
  private readonly capabilities: ReadonlyMap<string, OfferedStart>;

  constructor(private readonly service: WorkflowService) {
    this.descriptor = descriptorOf(service.offer);
    this.capabilities = capabilitiesOf(service.offer);
  }

  describe(): AgentDescriptor {
    return this.descriptor;
  }

  configure(config: AgentConfig): AgentConfig {
    if (Object.keys(config).length === 0) return {};
    throw new AgentError(ErrorCodes.InvalidConfiguration, "This agent takes no configuration.");
  }

  submit(goal: Part[], options: SubmitOptions, caller: ServedCaller): Promise<Task> {
    const { capabilityId, idempotencyKey, extensions } = options;
    return this.refusing(async () => {
      const thread = extensions?.[THREAD];
      if (thread !== undefined) checkId(`The extension "${THREAD}"`, thread);
      const name = capabilityId && (this.capabilities.get(capabilityId)?.name ?? capabilityId);
      const chosen = startFrom(this.service.offer, name, contentIn(goal));
      const metadata = options.metadata && asStrings(options.metadata);
      const run = await this.service.begin(caller.client, { ...chosen, thread, metadata, idempotencyKey });
      return this.get(run.executionId, caller);
    });
  }

  get(id: string, { client }: ServedCaller): Promise<Task> {
    return this.refusing(async () => taskOf(this.service.offer, await this.service.status(client, id)));
  }

  cancel(id: string, caller: ServedCaller): Promise<Task> {
    return this.refusing(async () => {
      await this.service.cancel(caller.client, id);
      return this.get(id, caller);
    });
  }

  provideInput(id: string, input: Part[], caller: ServedCaller): Promise<Task> {
    const { service } = this;
    return this.refusing(async () => {
      const { status, pauses } = await service.status(caller.client, id);
      const pause = status === "paused" && askedIn(pauses);
      if (!pause) throw new AgentError(ErrorCodes.InvalidState, "The task is not waiting for input.");
      await service.answer(caller.client, id, answerFrom(service.offer, pause, contentIn(input)));
      return this.get(id, caller);
    });
  }

  follow(
    id: string,
    { after, signal }: FollowOptions,
    caller: ServedCaller,
  ): Promise<AsyncIterable<NumberedEvent>> {
    return this.refusing(async () => {
      const events = await this.service.events(caller.client, id, { until: "end", signal });
      // A run that cannot be replayed is refused by its first event.
      return this.narrate(await events.next(), events, new Narrator(this.service.offer, id, after), caller);
    });
  }

  private async *narrate(
    first: IteratorResult<RunEvent>,
    events: AsyncIterator<RunEvent>,
    narrator: Narrator,
    { client }: ServedCaller,
  ): AsyncGenerator<NumberedEvent> {
    const { service } = this;
    try {
      for (let next = first; !next.done; next = await events.next()) {
        const event = next.value;
        const isLast =
          event.type === "run-failed" || (event.type === "result" && event.result.status !== "paused");
        if (isLast) {
          yield* narrator.end(taskOf(service.offer, await service.status(client, event.executionId)));
        } else yield* narrator.tell(event);
      }
    } catch (error) {
      // The task has not failed: it is in the store, for the reader to come back to.
      if ((error as AgbossError).code !== "app.stopping") throw agentErrorOf(service.problemOf(error));
    } finally {
      await events.return?.();
    }
  }

  private async refusing<Value>(call: () => Promise<Value>): Promise<Value> {
    try {
      return await call();
    } catch (error) {
      throw isAgentError(error) ? error : agentErrorOf(this.service.problemOf(error));
    }
  }
}

function agentErrorOf({ kind, code, message, issues }: Problem): AgentError {
  return new AgentError(CODES_BY_CAUSE[code] ?? CODES[kind], message, { code, ...(issues && { issues }) });
}

/** A run's metadata holds only strings. */
function asStrings(metadata: Readonly<Record<string, unknown>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(metadata).map(([key, value]) => [
      key,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}
