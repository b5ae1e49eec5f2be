import type { Part } from "@a2a-js/sdk";
import type { Content } from "../serving/index.js";

export function partsOf({ text, data }: Content): Part[] {
  const rest = { metadata: undefined, filename: "" };
  const parts: Part[] = [];
  if (text !== undefined) {
    parts.push({ content: { $case: "text", value: text }, mediaType: "text/plain", ...rest });
  }
  if (data !== undefined) {
    parts.push({ content: { $case: "data", value: data }, mediaType: "application/json", ...rest });
  }
  return parts;
}
