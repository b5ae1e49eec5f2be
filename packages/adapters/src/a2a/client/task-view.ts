import { type Part, type StreamResponse, TaskState, type TaskStatus } from "@a2a-js/sdk";
import type { A2AContent, A2AEvent, A2AFile, A2AReply, A2AStatus } from "../calls/types.js";

type Update = NonNullable<StreamResponse["payload"]>;

const STATUSES: Partial<Record<TaskState, A2AStatus>> = {
  [TaskState.TASK_STATE_COMPLETED]: "completed",
  [TaskState.TASK_STATE_INPUT_REQUIRED]: "input-required",
  [TaskState.TASK_STATE_AUTH_REQUIRED]: "auth-required",
  [TaskState.TASK_STATE_FAILED]: "failed",
  [TaskState.TASK_STATE_REJECTED]: "rejected",
  [TaskState.TASK_STATE_CANCELED]: "cancelled",
};

/** A remote task, as far as its updates have shown it. */
export class TaskView {
  taskId: string | undefined;
  status: A2AStatus | "working" = "working";
  /** Whether it has been seen whole. Updates alone lack the artifacts from before this call. */
  isWhole = false;
  private threadId: string | undefined;
  private said: readonly Part[] = [];
  private artifacts = new Map<string, Part[]>();
  private lastStatus: string | undefined;

  /** Gives what is news in the update. */
  take({ $case, value }: Update): A2AEvent[] {
    this.threadId = value.contextId || this.threadId;
    const taskId = (this.taskId ??= ($case === "task" ? value.id : value.taskId) || undefined);
    if ($case === "message") {
      [this.status, this.said, this.isWhole] = ["completed", value.parts, true];
      return [];
    }
    if (taskId === undefined) throw new Error("An update names no task.");
    const output = (parts: readonly Part[]): A2AEvent => ({ type: "output", taskId, ...contentIn([parts]) });
    if ($case === "statusUpdate") return [this.moveTo(taskId, value.status)];
    if ($case === "artifactUpdate") {
      const { artifactId = "", parts = [] } = value.artifact ?? {};
      const earlier = value.append ? this.artifacts.get(artifactId) : undefined;
      if (earlier) for (const part of parts) earlier.push(part);
      else this.artifacts.set(artifactId, [...parts]);
      return [output(parts)];
    }
    const added = value.artifacts.filter(({ artifactId }) => !this.artifacts.has(artifactId));
    this.artifacts = new Map(
      value.artifacts.map(({ artifactId, parts }, index) => [artifactId || `${index}`, parts]),
    );
    this.isWhole = true;
    const moved = this.lastStatus === keyOf(value.status) ? [] : [this.moveTo(taskId, value.status)];
    return [...added.map(({ parts }) => output(parts)), ...moved];
  }

  /** Absent while the task works. */
  get reply(): A2AReply | undefined {
    const { status, taskId, threadId, artifacts, said } = this;
    if (status === "working") return undefined;
    const hasResult = status === "completed" && artifacts.size > 0;
    return { status, taskId, threadId, ...contentIn(hasResult ? [...artifacts.values()] : [said]) };
  }

  private moveTo(taskId: string, status: TaskStatus | undefined): A2AEvent {
    this.status = (status && STATUSES[status.state]) ?? "working";
    this.said = status?.message?.parts ?? [];
    this.lastStatus = keyOf(status);
    return { type: "status", taskId, status: this.status, ...contentIn([this.said]) };
  }
}

function keyOf(status: TaskStatus | undefined): string {
  return `${status?.state}:${status?.message?.messageId}`;
}

/** The parts of one artifact may be pieces of a word, and those of two are apart. */
function contentIn(groups: readonly (readonly Part[])[]): A2AContent {
  const texts = groups.map((parts) =>
    parts.map(({ content }) => (content?.$case === "text" ? content.value : "")).join(""),
  );
  const parts = groups.flat();
  return {
    text: texts.filter((text) => text !== "").join("\n"),
    data: parts.findLast(({ content }) => content?.$case === "data")?.content?.value,
    files: parts.flatMap(({ content, filename: name, mediaType }): A2AFile[] => {
      if (content?.$case === "url") return [{ name, mediaType, url: content.value }];
      return content?.$case === "raw" ? [{ name, mediaType, content: content.value.toString("base64") }] : [];
    }),
  };
}
