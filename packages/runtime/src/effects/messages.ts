import {
  asText,
  fillPrompt,
  type Held,
  type InputField,
  ITEM_VARIABLE,
  resolve,
  type Visit,
} from "@agboss/core";
import type { Run } from "../engine/run.js";
import type { ChatMessage } from "../models/chat-model.js";
import type { ModelSettings } from "../settings/components.js";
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
    return name === ITEM_VARIABLE && item ? plain(resolve(run.journal, item)) : `{{${name}}}`;
  });
}

/** The instructions, which never vary with the input so that providers can cache them; then memory; then the input. */
export function openingMessages(
  run: Run,
  visit: Visit,
  settings: ModelSettings,
  opening: Opening,
): ChatMessage[] {
  const remembered = settings.rememberedTurns === 0 ? [] : run.memory.slice(-settings.rememberedTurns);
  return [
    { role: "system", text: opening.instructions },
    ...remembered.flatMap(({ input, output }): ChatMessage[] => [
      { role: "user", text: input },
      { role: "assistant", text: output, calls: [] },
    ]),
    { role: "user", text: inputMessage(run, visit, opening) },
  ];
}

/** One block for each declared field; or, without `input`, the task and what the nodes so far have contributed. */
export function inputMessage(
  run: Run,
  visit: Visit,
  { fields, hasItem }: Omit<Opening, "instructions">,
): string {
  const { journal } = run;
  const item = visit.item && !hasItem ? [`### item\n${plain(resolve(journal, visit.item))}`] : [];
  if (fields) {
    const blocks = fields.flatMap((field, index) => {
      const held = visit.inputs[index];
      return held ? [fieldBlock(run, field, held)] : [];
    });
    const readsItem = visit.inputs.some((held) => held?.handle === visit.item);
    return [...blocks, ...(readsItem ? [] : item)].join("\n\n") || "There is no input.";
  }
  const task = visit.inputs[0]?.handle ?? visit.execution.input;
  const contributions = contributionsOf(journal, visit.contributions).map(
    ({ node, text, data }) => `### from ${node}\n${data === undefined ? text : JSON.stringify(data)}`,
  );
  const given = resolve(journal, task);
  return [
    visit.inputs[0] ? asText(given) : wholeText(given),
    ...contributions,
    ...(task === visit.item ? [] : item),
  ].join("\n\n");
}

/** A plain message is its text. A value with further fields goes whole, so that a model is not left without them. */
export function wholeText(value: unknown): string {
  const isMessage = Object.keys(value as object).every((key) => key === "text" || key === "author");
  return isMessage ? asText(value) : JSON.stringify(value);
}

function fieldBlock({ journal, app }: Run, { name, shapes, history }: InputField, held: Held): string {
  const valueOf = ({ handle }: Held): unknown => resolve(journal, handle);
  const { part } = app.links.get(held.producer);
  const value =
    history !== undefined
      ? { current: valueOf(held), previous: earlierThan(held, history).map(valueOf) }
      : shapes.length > 1
        ? { variant: held.label, value: valueOf(held) }
        : valueOf(held);
  return `### ${name} (from ${"name" in part ? part.name : part.className})\n${JSON.stringify(value)}`;
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
