import { SEARCH_QUERY, SEARCH_RESULTS } from "@agboss/core";
import type { DtoClass } from "../authoring/class.js";
import { attach } from "../link/attachment.js";

/** They carry the parts of a search tool's DTOs, which no component names. */
export const SEARCH_DTO_CLASSES: readonly DtoClass[] = [SEARCH_QUERY, SEARCH_RESULTS].map((part) => {
  const type = class extends Object {};
  attach(type, { part, hash: "built-in", builtAgainst: {} });
  return type;
});
