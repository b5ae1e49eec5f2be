import type { DtoPart, FieldType, JournalEntry, Shape } from "@agboss/core";
import { type Fields, hasFields } from "../dto/data.js";
import type { Run } from "../engine/run.js";
import type { Attachment } from "../models/chat-model.js";

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const DATA_URL = /^data:[^,]*;base64,/i;

/** Writes values as JSON for a model, and collects the attachments in them, whose bytes it leaves out. */
export class AttachmentCollector {
  readonly attachments: Attachment[] = [];
  #lookalikes: ReadonlySet<unknown> | undefined;

  /** Without a run, whose journal tells each value's DTO, an attachment is known by its form alone. */
  constructor(private readonly run?: Run) {}

  json(value: unknown): string {
    const text = JSON.stringify(value);
    return text.includes('"mediaType"')
      ? JSON.stringify(value, (_key, one: unknown) => this.#take(one))
      : text;
  }

  #take(value: unknown): unknown {
    const attachment = hasFields(value) && attachmentOf(value);
    if (!attachment) return value;
    if (this.run && (this.#lookalikes ??= lookalikesIn(this.run)).has(value)) return value;

    const { name, url, content } = attachment;
    if (!this.attachments.some((one) => one.name === name && one.url === url && one.content === content)) {
      this.attachments.push(attachment);
    }
    return { ...value, url, content: undefined };
  }
}

function attachmentOf({ name, mediaType, url, content }: Fields): Attachment | undefined {
  if (typeof name !== "string" || typeof mediaType !== "string") return undefined;
  if (typeof url !== "string") {
    return typeof content === "string" && BASE64.test(content) ? { name, mediaType, content } : undefined;
  }
  if (typeof content === "string") return undefined;
  return DATA_URL.test(url)
    ? { name, mediaType, content: url.replace(DATA_URL, "") }
    : { name, mediaType, url };
}

/** The journal's values that have an attachment's form, but are declared as something else. */
function lookalikesIn({ journal, app: { links } }: Run): Set<unknown> {
  const found = new Set<unknown>();
  // A union gives a value several types at once.
  const visit = (value: unknown, types: readonly FieldType[]): void => {
    if (types.length === 0) return;
    if (Array.isArray(value)) {
      const items = types.flatMap((type) => (type.kind === "list" ? [type.of] : []));
      for (const item of value) visit(item, items);
    }
    if (!hasFields(value)) return;
    const ids = types.flatMap((type) =>
      type.kind === "nested" ? [type.dto] : type.kind === "oneOfDto" ? type.dtos : [],
    );
    const dtos = [...new Set(ids)].map((id) => links.ofKind(id, "dto").part);
    const entries = types.flatMap((type) => (type.kind === "record" ? [type.of] : []));
    if (attachmentOf(value) && !dtos.some(isAttachmentDto)) found.add(value);
    for (const [key, inner] of Object.entries(value)) {
      const fields = dtos.flatMap((dto) => dto.fields.filter(({ name }) => name === key));
      visit(inner, [...entries, ...fields.map(({ type }) => type)]);
    }
  };

  const parts = links.parts();
  const read = (entry: JournalEntry): void => {
    if (entry.type === "started") {
      const inputs = parts.flatMap((part) =>
        part.kind === "start" && part.name === entry.start ? part.input : [],
      );
      for (const { field, shape } of inputs) {
        visit(field === undefined ? entry.value : (entry.value as Fields)[field], [typeOf(shape)]);
      }
    } else if (entry.type === "succeeded" && entry.gave !== undefined) {
      const className = entry.gave.replace(/^listOf\((.*)\)$/, "$1");
      const dtos = parts.filter((part) => part.kind === "dto" && part.className === className);
      visit(
        entry.value,
        dtos.map(({ id }) => typeOf({ dto: id, list: className !== entry.gave })),
      );
    }
  };
  journal.forEach(read);
  return found;
}

function typeOf({ dto, list }: Omit<Shape, "label">): FieldType {
  return list ? { kind: "list", of: { kind: "nested", dto } } : { kind: "nested", dto };
}

/** Only `AttachmentDto` has this rule, and its subclasses inherit it. */
function isAttachmentDto({ rules }: DtoPart): boolean {
  return rules.some(({ kind, fields }) => kind === "exactlyOne" && fields.includes("content"));
}
