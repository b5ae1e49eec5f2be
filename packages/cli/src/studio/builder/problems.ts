import type { Outline } from "@agboss/compiler";
import type { Diagnostic, SourceRange } from "@agboss/compiler/light";
import type { Problem } from "@agboss/studio";

/** Errors come first. Each has its failing path, or else the node whose class or mention it lies in. */
export function problemsOf(diagnostics: readonly Diagnostic[], outline: Outline | undefined): Problem[] {
  return diagnostics
    .map(({ related: _related, ...one }) => ({ ...one, path: one.path ?? (outline && nodeAt(one, outline)) }))
    .sort((a, b) => a.severity.localeCompare(b.severity));
}

function nodeAt(place: SourceRange, { manifest, classes, mentions }: Outline): Problem["path"] {
  for (const [id, ranges] of mentions) {
    const workflow = manifest.components[id]?.part;
    if (workflow?.kind !== "workflow") continue;
    const node = workflow.graph.nodes.find(
      (one, index) =>
        holds(ranges[index], place) ||
        (one.kind !== "launch" && one.kind !== "workflow" && holds(classes.get(one.component)?.whole, place)),
    );
    if (node) return { workflow: workflow.name, nodes: [node.name] };
  }
  return undefined;
}

function holds(range: SourceRange | undefined, { file, line, column }: SourceRange): boolean {
  return (
    range?.file === file &&
    (line - range.line || column - range.column) >= 0 &&
    (line - range.endLine || column - range.endColumn) < 0
  );
}
