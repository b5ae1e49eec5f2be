import {
  type Execution,
  known,
  resolve,
  type Shape,
  shapeLabelled,
  type StartedEntry,
  type Visit,
} from "@agboss/core";
import { masked } from "../dto/sensitive.js";
import type { Run } from "../engine/run.js";
import type { AnyLinks } from "../link/link.js";

// The values that only observers are shown: copies, with their sensitive fields masked.

export function shownRunInput(run: Run, execution: Execution): unknown {
  const { links } = run.app;
  const { start, value } = run.journal[0] as StartedEntry;
  const { input } = links.ofKind(componentAt(run, execution, start), "start").part;
  const fields: Record<string, unknown> = {};
  for (const { field, shape } of input) {
    if (field === undefined) return shown(links, shape, value);
    fields[field] = shown(links, shape, (value as Record<string, unknown>)[field]);
  }
  return fields;
}

export function shownResult(run: Run, execution: Execution, finish: string, output: unknown): unknown {
  const { links } = run.app;
  return shown(links, links.ofKind(componentAt(run, execution, finish), "finish").part.output, output);
}

export function shownInput({ app: { links }, journal }: Run, { node, inputs }: Visit): unknown {
  const { part } = links.get(node.component);
  if (part.kind !== "agent" && part.kind !== "action" && part.kind !== "router") return undefined;
  const fields = part.input?.flatMap(({ name, shapes }, index) => {
    const held = inputs[index];
    const shape = shapeLabelled(shapes, held?.label);
    return held && shape ? [[name, shown(links, shape, resolve(journal, held.handle))] as const] : [];
  });
  return fields && Object.fromEntries(fields);
}

function shown(links: AnyLinks, { dto }: Shape, value: unknown): unknown {
  return Array.isArray(value) ? value.map((item) => masked(links, dto, item)) : masked(links, dto, value);
}

function componentAt({ app }: Run, { workflow }: Execution, name: string): string {
  const node = app.planOf(workflow).graph.nodes.find((one) => one.name === name);
  return known(node?.kind === "launch" ? undefined : node, "a start or a finish").component;
}
