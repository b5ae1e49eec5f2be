import type { ComponentId } from "./common.js";
import type { DtoPart } from "./dto.js";
import type { StartPart } from "./parts.js";

/** The fields that a caller has to give. */
export function requiredFields({ fields }: DtoPart): string[] {
  return fields.filter((field) => !field.optional && field.default === undefined).map(({ name }) => name);
}

/** Whether a line of text is enough for the start. */
export function takesText({ input }: StartPart, partOf: (id: ComponentId) => DtoPart): boolean {
  const [only, another] = input;
  if (!only?.isText || only.shape.list || another) return false;
  return requiredFields(partOf(only.shape.dto)).every((name) => name === "text");
}

/** A line of text as the input of a start that takes one. */
export function inputFromText({ input }: StartPart, text: string): object {
  const field = input[0]?.field;
  return field === undefined ? { text } : { [field]: { text } };
}
