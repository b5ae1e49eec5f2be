import { kebabCase } from "../../diagnostics/wording.js";
import type { ClassReader } from "../class-reader.js";

/** For the kinds whose names end in a suffix under either notation. */
export function checkSuffix({ spans, report }: ClassReader, name: string, suffix: string): void {
  const span = spans.get("name");
  if (!span || name.endsWith(`-${suffix}`)) return;
  const ending = new RegExp(`(^|-)(${[suffix, ...suffix.split("-")].join("|")})$`);
  const better = `${kebabCase(name).replace(ending, "") || "main"}-${suffix}`;
  const edit = { title: `Rename it to "${better}"`, span, text: `"${better}"` };
  report("name.kind-suffix", span, `The name "${name}" does not end in "-${suffix}".`, {
    fix: `${edit.title}.`,
    edit,
  });
}
