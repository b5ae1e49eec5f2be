import type { ComponentId, Part } from "@agboss/core";
import type { Code } from "../../diagnostics/catalogue/index.js";
import type { ClassReader } from "../class-reader.js";

interface Expected {
  readonly kind: Part["kind"];
  /** For an entry of another kind. */
  readonly code: Code;
  readonly label: string;
}

/** Reads a list of classes of one kind. Each entry's span is kept as `<key>.<id>`. */
export function readListed(reader: ClassReader, key: string, { kind, code, label }: Expected): ComponentId[] {
  const { options, expect, context, report, spans } = reader;
  const ids: ComponentId[] = [];
  for (const item of options.list(key)) {
    const ref = expect.class(item, `An entry of \`${key}\``)?.ref;
    if (!ref) continue;
    if (context.acquaintance(ref)?.kind !== kind) {
      report(code, item.span, `${ref.name} is in \`${key}\`, but is not ${label}.`);
    } else if (ids.includes(ref.id)) {
      report("option.invalid", item.span, `\`${key}\` lists ${ref.name} twice.`, { fix: "List it once." });
    } else {
      ids.push(ref.id);
      spans.set(`${key}.${ref.id}`, item.span);
    }
  }
  return ids;
}
