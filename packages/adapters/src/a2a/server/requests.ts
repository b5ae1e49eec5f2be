import { Role, type SendMessageRequest } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
} from "@a2a-js/sdk/errors";
import type { Content } from "../../serving/index.js";

/** What a message asks for. */
export interface Sent {
  readonly content: Content;
  readonly taskId: string | undefined;
  readonly contextId: string | undefined;
  readonly skill: string | undefined;
  readonly pauseId: string | undefined;
}

export function readMessage({ message, configuration, metadata }: SendMessageRequest): Sent {
  if (configuration?.taskPushNotificationConfig) throw new PushNotificationNotSupportedError();
  if (!message?.messageId || message.role !== Role.ROLE_USER || message.parts.length === 0) {
    throw new RequestMalformedError(
      "`message` needs a `messageId`, the role ROLE_USER and at least one part.",
    );
  }
  const texts: string[] = [];
  const data: unknown[] = [];
  for (const { content } of message.parts) {
    if (!content) throw new RequestMalformedError("A part needs `text` or `data`.");
    if (content.$case === "text") texts.push(content.value);
    else if (content.$case === "data") data.push(content.value);
    else throw new ContentTypeNotSupportedError("This agent takes text and data parts, and no files.");
  }
  if (data.length > 1) throw new RequestMalformedError("A message may have one data part.");

  const named = (key: string): string | undefined => {
    const value: unknown = message.metadata?.[key] ?? metadata?.[key];
    if (value === undefined || typeof value === "string") return value;
    throw new RequestMalformedError(`\`metadata.${key}\` must be a string.`);
  };
  return {
    content: { text: texts.join("\n"), data: data[0] },
    taskId: message.taskId || undefined,
    contextId: message.contextId || undefined,
    skill: named("skill"),
    pauseId: named("pauseId"),
  };
}
