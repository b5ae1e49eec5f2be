/** Text, or an object that travels as JSON. */
export type A2AInput = string | object;

export interface A2ACall {
  /** The remote conversation to go on in: an earlier reply's `threadId`. */
  readonly threadId?: string | undefined;
  /** The input answers this task: the `taskId` of a reply that was `input-required`. */
  readonly taskId?: string | undefined;
  /** The id of one of the agent's skills, for an agent that needs to be told. */
  readonly skill?: string | undefined;
  /** Aborting it cancels the remote task, as an abort of the calling step does. */
  readonly signal?: AbortSignal | undefined;
  /** Hears of the task's progress. What it throws fails the call, and cancels the task. */
  readonly onEvent?: ((event: A2AEvent) => unknown) | undefined;
}

/** Where a call ends: the task is over, or waits for the caller. */
export type A2AStatus =
  "completed" | "input-required" | "auth-required" | "failed" | "rejected" | "cancelled";

/** A file by its address, which is never fetched, or with its content in base64. */
export interface A2AFile {
  readonly name: string;
  readonly mediaType: string;
  readonly url?: string | undefined;
  readonly content?: string | undefined;
}

export interface A2AContent {
  /** The text parts, joined. */
  readonly text: string;
  /** The last JSON part, not validated. */
  readonly data: unknown;
  readonly files: readonly A2AFile[];
}

/** A completed task's result, a waiting task's question, or the reason for any other status. */
export interface A2AReply extends A2AContent {
  readonly status: A2AStatus;
  /** Absent if the agent answered without a task. */
  readonly taskId: string | undefined;
  readonly threadId: string | undefined;
}

export type A2AEvent = A2AContent & { readonly taskId: string } & (
    | { readonly type: "status"; readonly status: A2AStatus | "working" }
    /** An artifact, or a piece of the output. */
    | { readonly type: "output" }
  );
