import type { ComponentId } from "../manifest/common.js";

/** Points at a value in the journal. The interpreter passes handles around; only effects look inside. */
export type Handle =
  | { readonly kind: "entry"; readonly entry: number }
  | { readonly kind: "field"; readonly of: Handle; readonly name: string }
  | { readonly kind: "item"; readonly of: Handle; readonly index: number }
  | { readonly kind: "slice"; readonly of: Handle; readonly start: number; readonly end: number }
  | { readonly kind: "list"; readonly items: readonly Handle[] }
  | { readonly kind: "record"; readonly fields: Readonly<Record<string, Handle>> }
  /** A failed entry, as a `StepFailureDto`. */
  | { readonly kind: "failure"; readonly entry: number; readonly node: string; readonly itemIndex?: number }
  /** A start's input, as a `WorkflowStartTextDto`. */
  | { readonly kind: "task"; readonly of: Handle }
  /** The latest contribution that has text, as a `WorkflowFinishTextDto`. */
  | { readonly kind: "latestText"; readonly of: Contribution | undefined };

/** A value in a slot. */
export interface Held {
  readonly handle: Handle;
  readonly producer: ComponentId;
  /** The label of the value's shape, which tells the alternatives of a `oneOf` apart. */
  readonly label: string;
  /** Set for lists. */
  readonly length: number | undefined;
  /** A branch's item, which is no result of the branch. */
  readonly isLent?: true;
  /** The value this one replaced, in a slot that keeps history. */
  readonly older?: Held | undefined;
}

/** What the nodes so far have added, as a list from the newest back, so that branches share their past. */
export interface Contribution {
  readonly node: string;
  readonly handle: Handle;
  readonly previous: Contribution | undefined;
}
