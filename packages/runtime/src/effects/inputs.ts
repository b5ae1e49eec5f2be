import {
  asText,
  type Contribution as Link,
  type Held,
  type InputField,
  type JournalEntry,
  known,
  resolve,
  textOf,
  type Visit,
} from "@agboss/core";
import type { Contribution, WorkflowState } from "../authoring/handlers.js";
import type { Produced, Variant } from "../authoring/shapes.js";
import { copy } from "../dto/copy.js";
import type { Run } from "../engine/run.js";

// User code gets copies, so a handler that changes its input cannot alter the journal.

/** A handler's `input`. The component's fields run beside the node's reads. */
export function inputOf(run: Run, { inputs }: Visit, fields: readonly InputField[]): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  let index = 0;
  for (const field of fields) {
    const held = inputs[index++];
    if (!held) continue;
    if (field.history !== undefined) input[field.name] = historyOf(run, held, field.history);
    else input[field.name] = field.shapes.length > 1 ? variantOf(run, held, field) : produced(run, held);
  }
  return input;
}

function produced({ journal, app }: Run, { handle, producer }: Held): Produced<unknown> {
  return { value: copy(resolve(journal, handle)), producer: app.links.get(producer).type };
}

function historyOf(run: Run, held: Held, limit: number): object {
  return {
    current: produced(run, held),
    previous: earlierThan(held, limit).map((one) => produced(run, one)),
  };
}

function variantOf(run: Run, held: Held, { shapes }: InputField): Variant<unknown> {
  const shape = shapes.find(({ label }) => label === held.label);
  return {
    ...produced(run, held),
    variant: run.app.links.get(known(shape, "a value's alternative").dto).type,
  };
}

/** Up to `limit` of the versions before this one, oldest first. */
export function earlierThan(held: Held, limit: number): Held[] {
  const earlier: Held[] = [];
  for (let one = held.older; one && earlier.length < limit; one = one.older) earlier.push(one);
  return earlier.reverse();
}

/** Oldest first. The data is the journal's own. */
export function contributionsOf(journal: readonly JournalEntry[], newest: Link | undefined): Contribution[] {
  const contributions: Contribution[] = [];
  for (let link = newest; link; link = link.previous) {
    const value = resolve(journal, link.handle);
    const text = textOf(value);
    const isOnlyText =
      text !== undefined && (typeof value === "string" || Object.keys(value as object).length === 1);
    contributions.push({ node: link.node, text: text ?? "", ...(!isOnlyText && { data: value }) });
  }
  return contributions.reverse();
}

/** The state grows with the run, and most handlers read little of it, so each part is made when first read. */
export function stateOf({ journal }: Run, { execution, contributions, lastFailure }: Visit): WorkflowState {
  const once = <Value>(make: () => Value): (() => Value) => {
    let made: { readonly value: Value } | undefined;
    return () => (made ??= { value: make() }).value;
  };
  const task = once(() => asText(resolve(journal, execution.input)));
  const input = once(() => copy(resolve(journal, execution.input)));
  const contributed = once(() => copy(contributionsOf(journal, contributions)));
  return {
    get task() {
      return task();
    },
    get input() {
      return input();
    },
    get contributions() {
      return contributed();
    },
    ...(lastFailure && { lastError: resolve(journal, lastFailure) as WorkflowState["lastError"] }),
  };
}
