import {
  fillPrompt,
  type Handle,
  type Held,
  type InputField,
  ITEM_VARIABLE,
  resolve,
  textOf,
  type Visit,
} from "@agboss/core";
import type { Run } from "../engine/run.js";
import { withCiting, withKnowledge } from "../knowledge/messages.js";
import { rememberedMessages } from "../memory/view.js";
import type { ChatMessage } from "../models/chat-model.js";
import type { ModelSettings } from "../settings/components.js";
import { AttachmentCollector } from "./attachments.js";
import { contributionsOf, earlierThan } from "./inputs.js";

/** What opens a node's conversation. */
export interface Opening {
  readonly instructions: string;
  readonly fields: readonly InputField[] | undefined;
  /** The instructions already hold the item. */
  readonly hasItem?: boolean | undefined;
}

/** A prompt with its variables filled. A route's description may hold braces that are no variable; they stay. */
export function instructionsOf(
  prompt: string,
  { variables }: ModelSettings,
  run: Run,
  { item }: Visit,
): string {
  return fillPrompt(prompt, (name) => {
    const given = variables.get(name);
    if (given !== undefined) return given;
    return name === ITEM_VARIABLE && item
      ? plain(resolve(run.journal, item), new AttachmentCollector(run))
      : `{{${name}}}`;
  });
}

/** The instructions, which never vary with the input so that providers can cache them; then memory; then the input. */
export function openingMessages(run: Run, visit: Visit, opening: Opening): ChatMessage[] {
  return [
    { role: "system", text: withCiting(run, visit, opening.instructions) },
    ...rememberedMessages(run, visit),
    withKnowledge(run, visit, inputMessage(run, visit, opening)),
  ];
}

/** What a node reads, with its attachments. `last` is one more block, at the end. */
export function inputMessage(
  run: Run,
  visit: Visit,
  opening: Omit<Opening, "instructions">,
  last?: { readonly heading: string; readonly value: unknown },
): ChatMessage {
  const collector = new AttachmentCollector(run);
  const blocks = inputBlocks(run, visit, opening, collector);
  if (last) blocks.push(`### ${last.heading}\n${collector.json(last.value)}`);
  const { attachments } = collector;
  const text = blocks.join("\n\n");
  return attachments.length > 0 ? { role: "user", text, attachments } : { role: "user", text };
}

/** One block for each declared field; or, without `input`, the task and what the nodes so far have contributed. */
function inputBlocks(
  run: Run,
  visit: Visit,
  { fields, hasItem }: Omit<Opening, "instructions">,
  collector: AttachmentCollector,
): string[] {
  const { journal } = run;
  // An item's attachments go with the input, even where the instructions hold its text.
  const itemBlock = (handle: Handle | undefined): string[] => {
    const text = handle && plain(resolve(journal, handle), collector);
    return text === undefined || hasItem ? [] : [`### item\n${text}`];
  };
  if (fields) {
    const blocks = fields.flatMap((field, index) => {
      const held = visit.inputs[index];
      return held ? [fieldBlock(run, field, held, collector)] : [];
    });
    if (!visit.inputs.some((held) => held?.handle === visit.item)) blocks.push(...itemBlock(visit.item));
    return blocks.length > 0 ? blocks : ["There is no input."];
  }
  const task = visit.inputs[0]?.handle ?? visit.execution.input;
  const given = valueOf(run, task, collector);
  return [
    (visit.inputs[0] && textOf(given)) ?? wholeText(given, collector),
    ...contributionsOf(journal, visit.contributions).map(
      ({ node, text, data }) => `### from ${node}\n${data === undefined ? text : collector.json(data)}`,
    ),
    ...(task === visit.item ? [] : itemBlock(visit.item)),
  ];
}

/**
 * A plain message is its text. A value with further fields goes whole, so that a model is not left without them,
 * but for the bytes of its attachments.
 */
export function wholeText(value: unknown, collector = new AttachmentCollector()): string {
  const isMessage = Object.keys(value as object).every((key) => key === "text" || key === "author");
  return (isMessage ? textOf(value) : undefined) ?? collector.json(value);
}

function fieldBlock(
  run: Run,
  { name, shapes, history }: InputField,
  held: Held,
  collector: AttachmentCollector,
): string {
  const read = ({ handle }: Held): unknown => valueOf(run, handle, collector);
  const { part } = run.app.links.get(held.producer);
  const value =
    history !== undefined
      ? { current: read(held), previous: earlierThan(held, history).map(read) }
      : shapes.length > 1
        ? { variant: held.label, value: read(held) }
        : read(held);
  return `### ${name} (from ${"name" in part ? part.name : part.className})\n${collector.json(value)}`;
}

/** The task that a nested workflow is passed may be its parent's input as JSON, attachments and all. */
function valueOf(run: Run, handle: Handle, collector: AttachmentCollector): unknown {
  if (handle.kind !== "task") return resolve(run.journal, handle);
  const given = valueOf(run, handle.of, collector);
  return { text: textOf(given) ?? collector.json(given) };
}

function plain(value: unknown, collector: AttachmentCollector): string {
  return typeof value === "string" ? value : collector.json(value);
}
