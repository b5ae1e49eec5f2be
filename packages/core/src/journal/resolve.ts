import type { Contribution, Handle } from "../effects/handle.js";
import { known } from "../manifest/common.js";
import type { JournalEntry } from "./entry.js";

/** The value behind a handle. It shares structure with the journal: copy it before user code sees it. */
export function resolve(journal: readonly JournalEntry[], handle: Handle): unknown {
  switch (handle.kind) {
    case "entry":
      return valueAt(journal, handle.entry);
    case "field":
      return (resolve(journal, handle.of) as Record<string, unknown>)[handle.name];
    case "item":
      return (resolve(journal, handle.of) as unknown[])[handle.index];
    case "slice":
      return (resolve(journal, handle.of) as unknown[]).slice(handle.start, handle.end);
    case "list":
      return listOf(journal, handle.items);
    case "record":
      return recordOf(journal, handle.fields);
    case "failure": {
      const { node, itemIndex } = handle;
      const entry = known(journal[handle.entry], "a failure's entry");
      const error = known("error" in entry ? entry.error : undefined, "a failure's error");
      return {
        node,
        code: error.code,
        message: error.message,
        ...(itemIndex !== undefined && { itemIndex }),
      };
    }
    case "task":
      return { text: asText(resolve(journal, handle.of)) };
    case "latestText":
      return { text: latestText(journal, handle.of) };
  }
}

function listOf(journal: readonly JournalEntry[], items: readonly Handle[]): unknown[] {
  return items.map((item) => resolve(journal, item));
}

function recordOf(journal: readonly JournalEntry[], fields: Readonly<Record<string, Handle>>): object {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, resolve(journal, field)]));
}

export function valueAt(journal: readonly JournalEntry[], index: number): unknown {
  return (known(journal[index], "a journal entry") as { readonly value?: unknown }).value;
}

/** The text that a value carries: itself, or its `text` field. */
export function textOf(value: unknown): string | undefined {
  const text = typeof value === "object" && value !== null && "text" in value ? value.text : value;
  return typeof text === "string" ? text : undefined;
}

/** A value's text, or its JSON if it carries none. */
export function asText(value: unknown): string {
  return textOf(value) ?? JSON.stringify(value);
}

function latestText(journal: readonly JournalEntry[], newest: Contribution | undefined): string {
  for (let contribution = newest; contribution; contribution = contribution.previous) {
    const text = textOf(resolve(journal, contribution.handle));
    if (text) return text;
  }
  return "";
}
