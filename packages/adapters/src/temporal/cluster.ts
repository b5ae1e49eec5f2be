import type { Workload } from "@agboss/runtime";
import {
  ApplicationFailure,
  Client,
  Connection,
  defaultGrpcRetryOptions,
  makeGrpcRetryInterceptor,
  WithStartWorkflowOperation,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  WorkflowNotFoundError,
  type WorkflowOptions,
} from "@temporalio/client";
import { ANSWERED, type RunInput, WAKE } from "./protocol.js";
import type { Settings } from "./settings.js";
import type { Timeouts } from "./timeouts.js";

const CALL_MS = 10_000;
/** About two seconds' worth. The SDK's ten would outlast a call, whose error would then name only its deadline. */
const MOST_TRIES = 5;
/** gRPC would wait up to two minutes before it tried a server that has come back. */
const RECONNECT = { "grpc.initial_reconnect_backoff_ms": 250, "grpc.max_reconnect_backoff_ms": 1000 };
/** A worker polls again at least once a minute, and the server remembers it for five. */
const SILENT_MS = 90_000;
/** TASK_QUEUE_TYPE_WORKFLOW. A worker that is full stops polling for activities, but never for these. */
const WORKFLOW_TASKS = 1;
/** PENDING_ACTIVITY_STATE_STARTED. */
const STARTED = 2;

/** The calls that an app makes to Temporal. It connects at the first. A run's id is its workflow's. */
export class Cluster {
  private readonly connection: Connection;
  private readonly client: Client;

  constructor(
    private readonly settings: Settings,
    private readonly timeouts: Timeouts,
  ) {
    const { connection, namespace, dataConverter } = settings;
    this.connection = Connection.lazy({
      ...connection,
      connectTimeout: CALL_MS,
      channelArgs: RECONNECT,
      interceptors: [makeGrpcRetryInterceptor(defaultGrpcRetryOptions({ maxAttempts: MOST_TRIES }))],
    });
    this.client = new Client({ connection: this.connection, namespace, dataConverter });
  }

  async hasWorker(): Promise<boolean> {
    const { namespace, taskQueue: name } = this.settings;
    const { pollers } = await this.call(() =>
      this.connection.workflowService.describeTaskQueue({
        namespace,
        taskQueue: { name },
        // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- The client does not export the enum.
        taskQueueType: WORKFLOW_TASKS,
      }),
    );
    return pollers.some(
      ({ lastAccessTime }) => Date.now() - Number(lastAccessTime?.seconds) * 1000 < SILENT_MS,
    );
  }

  /** Gives false if the run has a workflow already. */
  async start(type: string, input: RunInput): Promise<boolean> {
    try {
      await this.call(() => this.client.workflow.start(type, this.optionsOf(input)));
      return true;
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
      throw error;
    }
  }

  /** An update needs a worker, and room among the ten that may be in flight. A signal needs neither. */
  async answer(type: string, input: RunInput): Promise<void> {
    const options = { ...this.optionsOf(input), workflowIdConflictPolicy: "USE_EXISTING" } as const;
    const startWorkflowOperation = new WithStartWorkflowOperation(type, options);
    await this.call(() =>
      this.client.workflow.executeUpdateWithStart(ANSWERED, { startWorkflowOperation }),
    ).catch(() => this.wake(type, input));
  }

  async wake(type: string, input: RunInput): Promise<void> {
    await this.call(() =>
      this.client.workflow.signalWithStart(type, { ...this.optionsOf(input), signal: WAKE }),
    );
  }

  /** The code that the run's workflow has failed with, if it has. */
  failureOf(executionId: string): Promise<string | undefined> {
    const handle = this.client.workflow.getHandle(executionId);
    return this.call(async () => {
      if ((await handle.describe()).status.name !== "FAILED") return undefined;
      const error: unknown = await handle.result().catch((thrown: unknown) => thrown);
      const cause = error instanceof WorkflowFailedError ? error.cause : undefined;
      return cause instanceof ApplicationFailure ? (cause.type ?? undefined) : undefined;
    });
  }

  async workOf(executionId: string): Promise<Workload | undefined> {
    const described = await this.call(() => this.client.workflow.getHandle(executionId).describe()).catch(
      (error: unknown) => {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      },
    );
    if (described?.status.name !== "RUNNING") return undefined;
    const { pendingWorkflowTask, pendingActivities } = described.raw;
    const failures = (pendingActivities ?? []).map(({ state, lastFailure }) =>
      Number(state) === STARTED ? undefined : lastFailure?.applicationFailureInfo?.type,
    );
    const refused = failures.filter((code) => code && code !== "app.stopping").length;
    return { isDeciding: !!pendingWorkflowTask, assigned: failures.length - refused, refused };
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private optionsOf(input: RunInput): WorkflowOptions & { args: [RunInput] } {
    return {
      workflowId: input.executionId,
      taskQueue: this.settings.taskQueue,
      workflowTaskTimeout: this.timeouts.decision,
      args: [input],
    };
  }

  private call<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.connection.withDeadline(Date.now() + CALL_MS, call);
  }
}
