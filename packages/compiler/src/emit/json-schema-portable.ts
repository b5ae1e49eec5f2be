import type { Json, JsonSchema } from "@agboss/core";
import { inWords, rewritten } from "./json-schema-rewriting.js";

/** llama.cpp unrolls a repetition, and gives up at 2,000 rules. */
const MOST_REPETITIONS = 1000;

const CHARACTER = String.raw`[\w :/@,=#%&!-]|\\[.+]|\[(?!\^)[\w :/@,=#%&!$^.+-]+\]`;
const REPEATED = String.raw`(?:${CHARACTER})(?:[?*+]|\{\d{1,3}(?:,\d{0,3})?\})?`;
/** Anchored, and made of literals, lists of characters and optional groups, none of which can match a quote. */
const PLAIN_PATTERN = new RegExp(String.raw`^\^(?:${REPEATED}|\((?:${REPEATED})+\)\??)+\$$`);

/**
 * For a server that turns a schema into a grammar. llama.cpp refuses a request with a pattern that is not anchored,
 * and silently drops the whole grammar for a `\d` or a large count.
 */
export function portableSchema(schema: JsonSchema): JsonSchema {
  return rewritten(schema, (one) => inWords(one, isBeyondGrammars));
}

function isBeyondGrammars(keyword: string, value: Json): boolean {
  if (keyword === "pattern") return !PLAIN_PATTERN.test(value as string);
  return /^(min|max)(Length|Items)$/.test(keyword) && (value as number) > MOST_REPETITIONS;
}
