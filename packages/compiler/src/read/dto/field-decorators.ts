import type { TextFormat } from "@agboss/core";
import type { Applied } from "../decorators.js";

export const FORMAT_DECORATORS: ReadonlyMap<string, TextFormat> = new Map([
  ["Email", "email"],
  ["Url", "url"],
  ["Uuid", "uuid"],
  ["DateTime", "dateTime"],
  ["DateOnly", "dateOnly"],
  ["Duration", "duration"],
  ["CurrencyCode", "currencyCode"],
  ["CountryCode", "countryCode"],
  ["PhoneNumber", "phoneNumber"],
  ["MediaType", "mediaType"],
  ["TimeZone", "timeZone"],
]);

/** The decorators whose first argument says what they hold. */
export const CONTAINERS: readonly string[] = ["ListOf", "RecordOf", "Nested", "OneOfDto"];

export const FIELD_DECORATORS: ReadonlySet<string> = new Set([
  ...["Text", "Integer", "Decimal", "Flag", "DecimalString", "OneOf"],
  ...FORMAT_DECORATORS.keys(),
  ...CONTAINERS,
]);

/** Whether the decorator's arguments can name DTO classes, so that the transformer keeps its call as a link. */
export function namesDtos({ name, call }: Applied): boolean {
  return call !== undefined && CONTAINERS.includes(name);
}
