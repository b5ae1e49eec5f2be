import { posix } from "node:path";
import { type ComponentId, type Manifest, MANIFEST_FORMAT } from "@agboss/core";
import type { SourceRange } from "../diagnostics/diagnostic.js";
import { rootsOf } from "../model/references.js";
import type { Span } from "../model/span.js";
import type { Compilation } from "../project/compilation.js";

/** What was read of a project, for tools that draw it. After an error its parts may have gaps, and must not be run. */
export interface Outline {
  readonly manifest: Manifest;
  readonly modules: readonly { readonly id: ComponentId; readonly isRoot: boolean }[];
  /** Each of the project's own classes: its name, and all of it. */
  readonly classes: ReadonlyMap<ComponentId, { readonly name: SourceRange; readonly whole: SourceRange }>;
  /** By workflow: where its flow names each of its graph's nodes. */
  readonly mentions: ReadonlyMap<ComponentId, readonly SourceRange[]>;
}

/** There is none after a syntax error, since what was read then says little of what was meant. */
export function outlineOf(directory: string, compilations: readonly Compilation[]): Outline | undefined {
  if (compilations.length === 0 || compilations.some((one) => one.syntaxProblems().length > 0)) {
    return undefined;
  }
  const modules: Outline["modules"][number][] = [];
  const classes = new Map<ComponentId, { name: SourceRange; whole: SourceRange }>();
  const mentions = new Map<ComponentId, SourceRange[]>();
  for (const { analysis, locator } of compilations) {
    const { components, sites } = analysis.model;
    const rangeOf = (span: Span): SourceRange => ({
      ...locator.rangeOf(span),
      file: posix.relative(directory, span.file),
    });
    const roots = rootsOf(components).map(({ part }) => part.id);
    for (const { part, span } of components.own()) {
      const { id, kind } = part;
      if (kind === "application" || kind === "workflow") modules.push({ id, isRoot: roots.includes(id) });
      classes.set(id, { name: rangeOf(span), whole: rangeOf(sites.get(id)?.whole ?? span) });
    }
    for (const [id, { spans }] of analysis.flows) {
      mentions.set(
        id,
        spans.map(({ node }) => rangeOf(node)),
      );
    }
  }
  const components = Object.fromEntries(
    compilations.flatMap(({ manifest }) => Object.entries(manifest.components)),
  );
  return {
    manifest: { generator: "agboss", format: MANIFEST_FORMAT, components },
    modules,
    classes,
    mentions,
  };
}
