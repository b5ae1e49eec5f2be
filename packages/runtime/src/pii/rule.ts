import type { Masking } from "@agboss/core";
import type { LinkedOf } from "../link/link.js";

export type Policy = LinkedOf<"piiPolicy">;

/** How one kind of value, or one field, is masked. */
export interface Rule {
  /** A kind, a detector's label or a field's name. */
  readonly label: string;
  readonly masking: Masking;
  readonly key: string | undefined;
  /** Absent for a field. */
  readonly policy?: Policy;
}

/** A value that a policy's model found. */
export interface Finding {
  readonly kind: string;
  readonly text: string;
}

/** The value of a masked field, by that field's label. */
export interface Echo {
  readonly field: string;
  readonly text: string;
}
