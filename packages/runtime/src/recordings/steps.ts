import {
  type Effect,
  type OutcomeEntry,
  resolve,
  type SucceededEntry,
  type ToolEffect,
  valueAt,
} from "@agboss/core";
import { iso } from "../app/views/paging.js";
import { hasFields } from "../dto/data.js";
import type { OpenReply } from "../effects/agent-turn.js";
import { argumentsOf, calledBy, isGated, type RecordedCall, toolsOf } from "../effects/calls.js";
import type { Ask } from "../effects/pauses/ask.js";
import type { Clearance } from "../effects/pauses/decision.js";
import type { OpenEffect } from "../engine/open-effects.js";
import type { Run } from "../engine/run.js";
import type { RunState } from "../engine/run-state.js";
import { messageOf } from "../errors/agboss-error.js";
import { parseJson } from "../models/http/wire.js";
import type { RecordedEnd, RecordedStep, RecordedSuccess } from "./recording.js";

// Between a journal's entries and a recording's steps.

const TOOL_CALL = /@\d+\.\d+$/;
/** Only models read what these stages give, and it tells of the thread's other runs. */
const UNREAD_STAGE = /\+(compaction|memory|pii)\.[^/]*$/;

/** Spend, pauses' ids, and what providers and masking have noted on a reply are left out. */
export function stepOf(entry: OutcomeEntry): RecordedStep {
  const at = iso(entry.at);
  if (entry.type === "cancelled") {
    const { type, error, classes, drops } = entry;
    return { type, at, error, classes: classes.map((names) => [...names]), drops };
  }
  const { key, type, spend = [] } = entry;
  const askedModel = spend.some(({ costSource }) => costSource !== "tool") || undefined;
  if (type === "succeeded") return { key, type, at, ...successOf(entry), askedModel };
  const { error, classes, late, value } = entry;
  return { key, type, at, error, classes: classes.map((names) => [...names]), late, value, askedModel };
}

function successOf(entry: SucceededEntry): Partial<Omit<RecordedSuccess, "key" | "type" | "at">> {
  const { key, gave, length, value, routes, accepted, calls, invalid, opens, by } = entry;
  if (calls ?? invalid) {
    const { message, objection } = value as OpenReply;
    const asked = message.calls.map(({ name, arguments: written, refusal }: RecordedCall, index) => ({
      name,
      arguments: readable(written),
      isAnswer: !calls?.indexes.includes(index) || undefined,
      refusal,
    }));
    return { reply: { text: message.text, calls: asked, objection } };
  }
  if (opens) {
    const { kind, name, args, role } = value as Ask;
    return { asked: { kind, name, args, role } };
  }
  if (TOOL_CALL.test(key)) return { result: readable(value as string) };
  if (UNREAD_STAGE.test(key)) return {};
  return { gave, length, value, routes: routes && [...routes], accepted, by };
}

function readable(text: string): unknown {
  const value = parseJson(text);
  return hasFields(value) ? value : text;
}

function written(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

/** The entry that the step is under today's code, which says what may pause and how many calls an agent may make. */
export function entryOf(run: Run, step: RecordedStep, effect: Effect | undefined): OutcomeEntry {
  const at = Date.parse(step.at);
  if (step.type !== "succeeded") return { ...step, at };
  const { reply, called, result, asked, ...facts } = step;
  const entry = { ...facts, at } as OutcomeEntry & SucceededEntry;
  if (asked) return { ...entry, opens: asked.kind, value: asked };
  if (effect?.kind === "tool") return { ...entry, value: written(result), ...(!called && { skipped: true }) };
  if (!reply || effect?.kind !== "model") return entry;

  const { visit } = effect;
  const calls = reply.calls.map((call, index) => ({
    ...call,
    id: `${index}`,
    arguments: written(call.arguments),
  }));
  const value = { message: { role: "assistant", text: reply.text, calls }, objection: reply.objection };
  const indexes = calls.flatMap(({ isAnswer }, index) => (isAnswer ? [] : [index]));
  if (indexes.length === 0) return { ...entry, value, invalid: true };
  const tools = toolsOf(run, visit);
  const gated = indexes.filter((index) =>
    tools.some(({ part }) => part.name === calls[index]?.name && isGated(part)),
  );
  const limit = run.app.settings.ofModel(visit.execution.workflow, visit.node.component).maxToolCalls;
  return { ...entry, value, calls: { indexes, ...(gated.length > 0 && { gated }), limit } };
}

/** The tool that a call enters and the input that it gets, or why it enters none. */
export function calledIn(
  run: Run,
  { visit, call, clearance }: ToolEffect,
): NonNullable<RecordedSuccess["called"]> | string {
  const { tool, text, refusal } = calledBy(run, visit, call);
  const cleared = (clearance === undefined ? undefined : valueAt(run.journal, clearance)) as
    Clearance | undefined;
  if (!tool) return `"${visit.node.name}" has no such tool`;
  const { part } = tool;
  const reason = refusal ?? cleared?.refusal ?? (part.kind === "pause" ? "it is a question" : undefined);
  if (reason !== undefined) return reason;
  try {
    return {
      tool: part.name,
      input: argumentsOf(run.app, part, cleared?.arguments ? written(cleared.arguments) : text),
    };
  } catch (error) {
    return messageOf(error);
  }
}

/** What the interpreter has asked for since the last call. */
export function begunBy({ agenda }: RunState): OpenEffect[] {
  const begun: OpenEffect[] = [];
  for (let open = agenda.take(Infinity); open; open = agenda.take(Infinity)) begun.push(open);
  return begun;
}

export function endOf({ interpreter: { end }, agenda, run: { journal } }: RunState): RecordedEnd {
  if (!end) {
    return {
      status: "unfinished",
      waitsFor: agenda.open
        .values()
        .map(({ effect }) => effect.key)
        .sort(),
    };
  }
  if (end.status === "finished") {
    return { status: "finished", finish: end.finish, output: resolve(journal, end.output) };
  }
  const { type, error } = journal[end.entry] as Exclude<OutcomeEntry, SucceededEntry>;
  return { status: type, code: error.code };
}
