import type { DtoPart } from "@agboss/core";
import { type AnyClass, Links, shapeOf, Validators } from "@agboss/runtime";
import type { A2AContent } from "./types.js";

export interface OutputReader {
  readonly className: string;
  /** Throws if the content does not fit. */
  readonly read: (content: A2AContent) => object;
}

const readers = new WeakMap<object, OutputReader>();

/** No decorator names the DTO that `execute` is given, so it is linked on its own. */
export function outputReaderOf(dto: AnyClass): OutputReader {
  let reader = readers.get(dto);
  if (reader) return reader;
  const links = new Links(dto, [], { kinds: ["dto"], label: "a DTO" });
  const { part } = links.root;
  const validate = new Validators((id) => links.ofKind(id, "dto").part).of(
    shapeOf(links, part.id),
    "lenient",
  );
  reader = {
    className: part.className,
    read: ({ text, data }) => validate(data ?? fromText(text, part)) as object,
  };
  readers.set(dto, reader);
  return reader;
}

function fromText(text: string, { fields }: DtoPart): unknown {
  const required = fields.filter(
    (field) => field.name !== "text" && !field.optional && field.default === undefined,
  );
  if (fields.length === 0 || (required.length === 0 && fields.some(({ name }) => name === "text"))) {
    return { text };
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("it has no JSON. For prose, use PlainTextDto.");
  }
}
