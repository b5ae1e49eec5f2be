import type {
  AgentCard,
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  ListTasksResponse,
  SendMessageRequest,
  StreamResponse,
  SubscribeToTaskRequest,
  Task,
} from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import {
  answerFrom,
  type Client,
  type RunStatus,
  startFrom,
  type WorkflowService,
} from "../../serving/index.js";
import { protocolErrorOf } from "./errors.js";
import { listTasks } from "./listing.js";
import { readMessage, type Sent } from "./requests.js";
import { askedIn, closingUpdatesOf, hasEnded, progressOf, taskOf } from "./tasks.js";

/** How long a cancel waits for the run to stop, before it answers that the task is still working. */
const CANCEL_WAIT_MS = 5000;

type Stream = AsyncGenerator<StreamResponse, void, undefined>;

const noPush = (): Promise<never> => Promise.reject(new PushNotificationNotSupportedError());

/** A2A's operations, for one request of one caller. A task is a run, and a context is a thread. */
export class RunRequestHandler implements A2ARequestHandler {
  readonly createTaskPushNotificationConfig = noPush;
  readonly getTaskPushNotificationConfig = noPush;
  readonly listTaskPushNotificationConfigs = noPush;
  readonly deleteTaskPushNotificationConfig = noPush;

  constructor(
    private readonly service: WorkflowService,
    private readonly card: AgentCard,
    private readonly client: Client,
    /** Aborts when the caller has gone, which stops no run. */
    private readonly signal: AbortSignal,
  ) {}

  getAgentCard(): Promise<AgentCard> {
    return Promise.resolve(this.card);
  }

  getAuthenticatedExtendedAgentCard(): Promise<never> {
    return Promise.reject(new UnsupportedOperationError("This agent has no extended card."));
  }

  sendMessage(request: SendMessageRequest): Promise<Task> {
    const { service, client, signal } = this;
    return this.task(async () => {
      const { id } = await this.deliver(readMessage(request));
      return request.configuration?.returnImmediately
        ? service.status(client, id)
        : service.rested(client, id, signal);
    });
  }

  sendMessageStream(request: SendMessageRequest): Stream {
    return this.stream(async () => {
      const { id, cursor } = await this.deliver(readMessage(request));
      // However fast the run is, its stream has the same events.
      const run = await this.service.status(this.client, id);
      return { run: { ...run, status: "running", error: undefined }, cursor };
    });
  }

  resubscribe({ id }: SubscribeToTaskRequest): Stream {
    return this.stream(async () => {
      const cursor = await this.service.cursor(this.client, id);
      const run = await this.service.status(this.client, id);
      if (hasEnded(run)) throw new UnsupportedOperationError("The task has ended. GetTask gives its result.");
      return { run, cursor };
    });
  }

  getTask({ id }: GetTaskRequest): Promise<Task> {
    return this.task(() => this.service.status(this.client, id));
  }

  cancelTask({ id }: CancelTaskRequest): Promise<Task> {
    const { service, client } = this;
    return this.task(async () => {
      const { cancelled } = await service.cancel(client, id);
      const run = await service.rested(client, id, AbortSignal.timeout(CANCEL_WAIT_MS));
      if (cancelled || run.status === "cancelled" || !hasEnded(run)) return run;
      throw new TaskNotCancelableError("The task has ended.");
    });
  }

  listTasks(request: ListTasksRequest): Promise<ListTasksResponse> {
    return listTasks(this.service, this.client, request).catch(this.refuse);
  }

  private async deliver(sent: Sent): Promise<{ readonly id: string; readonly cursor?: string }> {
    const { service, client } = this;
    const { taskId: id, contextId: thread, skill, pauseId, content } = sent;
    if (id === undefined) {
      return {
        id: (await service.begin(client, { ...startFrom(service.offer, skill, content), thread }))
          .executionId,
      };
    }
    const run = await service.status(client, id);
    if (thread !== undefined && thread !== run.thread) {
      throw new RequestMalformedError("The task is not in that context.");
    }
    const pause = pauseId === undefined ? askedIn(run) : run.pauses.find((one) => one.pauseId === pauseId);
    if (!pause) {
      throw new UnsupportedOperationError(
        hasEnded(run)
          ? "The task has ended. A message with only its `contextId` begins another."
          : "The task is not waiting for this answer.",
      );
    }
    if (pause.role !== undefined) {
      throw new UnsupportedOperationError(`The task waits for ${pause.role} to answer.`);
    }
    return { id, ...(await service.answer(client, id, answerFrom(service.offer, pause, content))) };
  }

  private task(find: () => Promise<RunStatus>): Promise<Task> {
    return find().then((run) => taskOf(run, this.service.offer), this.refuse);
  }

  /** The task, and its updates until it pauses or ends. */
  private async *stream(open: () => Promise<{ run: RunStatus; cursor: string | undefined }>): Stream {
    const { service, client, signal } = this;
    try {
      const { run, cursor: after } = await open();
      yield { payload: { $case: "task", value: taskOf(run, service.offer) } };
      if (run.status !== "running") return;
      for await (const event of await service.events(client, run.executionId, {
        after,
        until: "rest",
        signal,
      })) {
        const update = progressOf(event);
        if (update) yield update;
      }
      // Someone else may have answered the pause by now.
      if (!signal.aborted) {
        yield* closingUpdatesOf(await service.rested(client, run.executionId, signal), service.offer);
      }
    } catch (error) {
      this.refuse(error);
    }
  }

  private readonly refuse = (error: unknown): never => {
    throw protocolErrorOf(error, this.service);
  };
}
