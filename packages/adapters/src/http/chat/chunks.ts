/** The chunks of the AI SDK's UI message stream that a run gives. Each is a `UIMessageChunk` of that SDK. */
export type UIChunk =
  | { type: "start"; messageId?: string; messageMetadata: { executionId: string; thread: string } }
  | { type: "start-step" }
  | { type: "finish-step" }
  | { type: "text-start"; id: string }
  | { type: "text-delta"; id: string; delta: string }
  | { type: "text-end"; id: string; providerMetadata?: { agboss: { voided: true } } }
  | {
      type: "tool-input-available";
      toolCallId: string;
      toolName: string;
      input: unknown;
      providerExecuted: true;
    }
  | { type: "tool-approval-request"; toolCallId: string; approvalId: string }
  | { type: "tool-output-available"; toolCallId: string; output: unknown }
  | { type: "tool-output-error"; toolCallId: string; errorText: string }
  | { type: "tool-output-denied"; toolCallId: string }
  | { type: "data-step" | "data-pause" | "data-result"; id: string; data: unknown }
  | { type: "error"; errorText: string }
  | { type: "abort" }
  | { type: "finish"; finishReason: "stop" | "tool-calls" | "other" | "error" };
