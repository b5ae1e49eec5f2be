import { closest, type DtoPart } from "@agboss/core";
import type { Fields } from "./data.js";

/** Says that a DTO has no such field, and which of those that the value lacks was probably meant. */
export function unknownKeyReason(key: string, { className, fields }: DtoPart, value: Fields): string {
  const lacking = fields.map(({ name }) => name).filter((name) => !Object.hasOwn(value, name));
  const meant = closest(key, lacking);
  return `is not a field of ${className} (${meant === undefined ? "remove it" : `did you mean \`${meant}\`?`})`;
}
