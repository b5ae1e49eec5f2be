import type { Attributes } from "@opentelemetry/api";
import type { AnyEndEvent, Work } from "@agboss/runtime";

// The GenAI semantic conventions where they have a name for something, and `agboss.` where they do not.

interface SpanStart {
  readonly name: string;
  readonly attributes: Attributes;
}

export function spanOf(work: Work): SpanStart {
  const { event } = work;
  const { name, attributes } = ownPartOf(work);
  return {
    name,
    attributes: {
      "gen_ai.conversation.id": event.threadId,
      "agboss.execution.id": event.executionId,
      "agboss.tenant.id": event.tenantId,
      ...("step" in event && { "agboss.step": event.step }),
      ...attributes,
    },
  };
}

function ownPartOf({ kind, event }: Work): SpanStart {
  const genAi = (operation: string, subject: string, attributes: Attributes): SpanStart => ({
    name: `${operation} ${subject}`,
    attributes: { "gen_ai.operation.name": operation, ...attributes },
  });
  const plain = (operation: string, subject: string): SpanStart => ({
    name: `${operation} ${subject}`,
    attributes: {},
  });
  switch (kind) {
    case "Execution":
      return genAi("invoke_workflow", event.workflow, {
        "gen_ai.workflow.name": event.workflow,
        "agboss.resumed": event.isResumed,
      });
    case "Agent":
      return genAi("invoke_agent", event.node, { "gen_ai.agent.name": event.node });
    case "Model":
      return genAi("chat", event.model, {
        "gen_ai.request.model": event.model,
        // It is required, and is known only once a provider has been tried.
        "gen_ai.provider.name": "unknown",
        "agboss.caller": event.caller,
      });
    case "Tool":
      return genAi("execute_tool", event.tool, {
        "gen_ai.tool.name": event.tool,
        "gen_ai.tool.call.id": event.callId,
        "gen_ai.tool.type": "function",
      });
    case "Action":
      return plain("action", event.node);
    case "Router":
      return plain("router", event.node);
    case "Rag":
      return plain("rag", event.rag);
    case "Guardrail":
      return plain("guardrail", event.guardrail);
    case "Channel":
      return plain("channel", event.channel);
    case "Judge":
      return plain("judge", event.judge);
    case "Other":
      return plain(event.operation, event.name);
  }
}

/** Usage is on `chat` spans alone, so a sum over a trace counts each token once. */
export function endAttributesOf(event: AnyEndEvent): Attributes {
  return defined({
    "agboss.status": event.status,
    "error.type": event.status === "failed" ? event.error?.code : undefined,
    "gen_ai.provider.name": event.provider,
    "gen_ai.response.model": event.status === "finished" ? event.responseModel : undefined,
    "gen_ai.usage.input_tokens": event.inputTokens,
    "gen_ai.usage.output_tokens": event.outputTokens,
    "gen_ai.usage.cache_read.input_tokens": event.cacheReadTokens,
    "gen_ai.usage.cache_creation.input_tokens": event.cacheWriteTokens,
    "agboss.cost_usd": event.costUsd,
    "agboss.run.cost_usd": event.spend?.totalUsd,
    "agboss.finish": event.finish,
    "agboss.routes": event.routes && [...event.routes],
    "agboss.judge.passed": event.passed,
    "agboss.guardrail.probability": event.probability,
  });
}

/** The event has content only if that was asked for. */
export function contentOf({ kind }: Work, { input, output, args, result }: AnyEndEvent): Attributes {
  if (kind !== "Execution" && kind !== "Agent") {
    return defined({
      "gen_ai.tool.call.arguments": json(args),
      "gen_ai.tool.call.result": json(result),
      "agboss.input": json(input),
      "agboss.output": json(output),
    });
  }
  const messages = (value: unknown, rest: object): string | undefined =>
    value === undefined ? undefined : json([{ ...rest, parts: [{ type: "text", content: json(value) }] }]);
  return defined({
    "gen_ai.input.messages": messages(input, { role: "user" }),
    "gen_ai.output.messages": messages(output, { role: "assistant", finish_reason: "stop" }),
  });
}

function json(value: unknown): string | undefined {
  return value === undefined ? undefined : JSON.stringify(value);
}

function defined(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined));
}
