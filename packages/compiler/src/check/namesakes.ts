import type { Code } from "../diagnostics/catalogue/index.js";
import type { Report } from "../diagnostics/finding.js";
import type { Component } from "../model/component.js";
import type { Module } from "../model/references.js";

/** Reports each of an app's components that has the name of an earlier one. */
export function reportNamesakes<Named extends Component>(
  root: Module,
  report: Report,
  code: Code,
  components: Iterable<Named>,
  nameOf = ({ part }: Named): string | undefined => ("name" in part ? part.name : undefined),
): void {
  const owners = new Map<string, Named>();
  for (const next of new Set(components)) {
    const name = nameOf(next);
    if (name === undefined) continue;
    const first = owners.get(name);
    if (!first) {
      owners.set(name, next);
      continue;
    }
    // Of the two, the one in this project's source is the one that can be changed.
    const [here, there] = next.published ? [first, next] : [next, first];
    const span = there.spans.get("name");
    report(
      code,
      here.spans.get("name") ?? root.span,
      `${here.part.className} and ${there.part.className} are both named ${JSON.stringify(name)}.`,
      span ? { related: [{ span, message: "The other one is here." }] } : {},
    );
  }
}
