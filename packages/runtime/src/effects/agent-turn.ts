import {
  type AgentPart,
  type AnswerTool,
  asText,
  type ComponentId,
  type JournalEntry,
  type ModelEffect,
  type StepNode,
  type SucceededEntry,
  type Turn,
  valueAt,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { Attempt } from "../engine/attempt.js";
import type { Run } from "../engine/run.js";
import { messageOf } from "../errors/agboss-error.js";
import { AgentFailedError, type Rejection } from "../errors/step-errors.js";
import type { Linked, LinkedOf } from "../link/link.js";
import type { AssistantMessage, ChatMessage, ToolCall, ToolDefinition } from "../models/chat-model.js";
import { profiled } from "../profiles/profiles.js";
import type { ModelSettings } from "../settings/components.js";
import { stagesOf } from "../stages/stage-kind.js";
import { gave } from "./action.js";
import { type Callable, callablesOf, isGated, reasonOf } from "./calls.js";
import { instructionsOf, openingMessages } from "./messages.js";
import { exchange, parseArguments } from "./model-call.js";

/** The journal's value for a reply that the conversation goes on from. */
export interface OpenReply {
  readonly message: AssistantMessage;
  /** Why its answer was not taken, in the words that the model is given. */
  readonly objection?: string;
  /** The name of the agent, if later turns are to remember these calls. */
  readonly rememberedBy?: string;
}

/** What every visit of one agent's node needs. */
export class AgentStep {
  readonly tools: readonly Linked<Callable>[];
  private readonly caller: LinkedOf<"agent">;
  private readonly settings: ModelSettings;
  private readonly definitions: readonly ToolDefinition[];

  constructor(
    { links, settings }: Assembly,
    private readonly node: StepNode,
    workflow: ComponentId,
  ) {
    this.caller = profiled(links.ofKind(node.component, "agent"), links.get(workflow));
    this.settings = settings.ofModel(workflow, node.component);
    this.tools = callablesOf(links, this.caller.part);
    this.definitions = definitionsOf(
      this.caller.part,
      this.tools.map(({ part }) => part),
    );
  }

  /** One model call. The conversation is rebuilt from the journal, so it only ever grows. */
  perform(attempt: Attempt, effect: ModelEffect): Promise<SucceededEntry> {
    const { run } = attempt;
    const { visit, turns } = effect;
    const { caller, settings, wrap } = this;
    const { part } = caller;
    const messages = openingMessages(run, visit, {
      instructions: instructionsOf(part.prompt, settings, run, visit),
      fields: part.input,
      hasItem: part.readsItem,
    });
    for (const turn of turns) messages.push(...messagesOf(run, part, turn));
    // A provider may change what it is given.
    const tools = this.definitions.map((definition) => ({ ...definition }));
    return exchange(attempt, visit, { caller, settings, messages, tools, wrap }).then(({ message }) =>
      this.entryOf(run, effect, message),
    );
  }

  private entryOf(run: Run, { key, visit }: ModelEffect, message: AssistantMessage): SucceededEntry {
    const { part } = this.caller;
    if (message.calls.some((call) => !answerToolOf(part, call))) return this.callsEntry(key, message);
    const answer: SucceededEntry | string =
      part.answers.length === 0
        ? { type: "succeeded", key, gave: "WorkflowFinishTextDto", value: { text: message.text } }
        : readAnswer(run, part, key, message);
    if (typeof answer === "string") {
      return {
        type: "succeeded",
        key,
        invalid: true,
        value: { message, objection: answer } satisfies OpenReply,
      };
    }
    return stagesOf(run, visit)?.judges.length ? { ...answer, message } : answer;
  }

  private callsEntry(key: string, message: AssistantMessage): SucceededEntry {
    const { part } = this.caller;
    const indexes = message.calls
      .map((call, index) => (answerToolOf(part, call) ? -1 : index))
      .filter((index) => index >= 0);
    const isEarly = indexes.length < message.calls.length;
    const value: OpenReply = {
      message,
      ...(part.rememberToolCalls && { rememberedBy: part.name }),
      ...(isEarly && { objection: "answer on its own, once you have read the other tools' results" }),
    };
    const gated = indexes.filter((index) =>
      this.tools.some((tool) => tool.part.name === message.calls[index]?.name && isGated(tool.part)),
    );
    const limit = this.settings.maxToolCalls;
    return {
      type: "succeeded",
      key,
      value,
      calls: gated.length > 0 ? { indexes, gated, limit } : { indexes, limit },
    };
  }

  private readonly wrap = (cause: unknown): Error => {
    const { name } = this.node;
    return new AgentFailedError(`The agent "${name}" failed: ${messageOf(cause)}`, { cause, node: name });
  };
}

function definitionsOf({ answers }: AgentPart, tools: readonly ToolDefinition[]): ToolDefinition[] {
  const definitions = tools.map(definitionOf);
  for (const answer of answers) definitions.push(answerDefinition(answer));
  return definitions;
}

function definitionOf(tool: ToolDefinition): ToolDefinition {
  const { name, description, parameters, strictParameters, portableParameters } = tool;
  return {
    name,
    description,
    parameters,
    ...(strictParameters && { strictParameters }),
    ...(portableParameters && { portableParameters }),
  };
}

function answerDefinition(tool: AnswerTool): ToolDefinition {
  const description = `Give your final answer, as ${tool.shape.label}. Call it once, on its own, when your work is done.`;
  return definitionOf({ ...tool, description });
}

function answerToolOf({ answers }: AgentPart, call: ToolCall): AnswerTool | undefined {
  return answers.find(({ name }) => name === call.name);
}

/** Returns the answer's entry, or what is wrong with the answer. */
function readAnswer(
  { app }: Run,
  part: AgentPart,
  key: string,
  { calls: [call, second] }: AssistantMessage,
): SucceededEntry | string {
  const tool = call && answerToolOf(part, call);
  if (!tool || second) {
    return `give your answer in exactly one call of ${part.answers.map(({ name }) => name).join(" or ")}`;
  }
  try {
    const args = parseArguments(call.arguments);
    const value = tool.shape.list ? (args as { items?: unknown } | null)?.items : args;
    if (tool.shape.list && !Array.isArray(value)) return "invalid input: items: must be a list";
    return gave(key, tool.shape, app.validators.of(tool.shape, "fromModel")(value));
  } catch (error) {
    return `invalid input: ${reasonOf(error)}`;
  }
}

/** A reply, and a response to each of its calls, in call order. */
function messagesOf({ journal }: Run, part: AgentPart, { reply, results, rejections }: Turn): ChatMessage[] {
  if (rejections) return sentBack(journal, reply, rejections);
  const { message, objection = "" } = valueAt(journal, reply) as OpenReply;
  if (message.calls.length === 0) {
    return [message, { role: "user", text: `That is not an answer: ${objection}.` }];
  }
  const texts = results.map((entry) => valueAt(journal, entry) as string);
  const responses = message.calls.map((call): ChatMessage => {
    const text = answerToolOf(part, call) ? `Tool error: ${objection}` : (texts.shift() ?? "");
    // A result is JSON, so it cannot begin like this.
    return { role: "tool", callId: call.id, text, ...(text.startsWith("Tool error:") && { isError: true }) };
  });
  return [message, ...responses];
}

/** An answer, and the judges' reasons as the response to it. */
function sentBack(
  journal: readonly JournalEntry[],
  answer: number,
  verdicts: readonly number[],
): ChatMessage[] {
  const { message: kept, value } = journal[answer] as SucceededEntry;
  // An answer that was given before the agent had judges has only its value.
  const message = (kept ?? { role: "assistant", text: asText(value), calls: [] }) as AssistantMessage;
  const reasons = rejectionsIn(journal, verdicts).map(({ judge, reason }) => `- [${judge}] ${reason}`);
  const text = ["Your answer was not accepted. Mend the following, and answer again:", ...reasons].join("\n");
  const [call] = message.calls;
  return [message, call ? { role: "tool", callId: call.id, text } : { role: "user", text }];
}

/** A judge's entry holds its `Rejection`, unless it accepted. */
export function rejectionsIn(journal: readonly JournalEntry[], verdicts: readonly number[]): Rejection[] {
  return verdicts.flatMap((index) => {
    const { accepted, value } = journal[index] as SucceededEntry;
    if (accepted) return [];
    const { judge, reason } = value as Rejection;
    return [{ judge, reason }];
  });
}
