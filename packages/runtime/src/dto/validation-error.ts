import { AgbossError } from "../errors/agboss-error.js";

export interface DtoIssue {
  /** Such as `lines[2].quantity`; empty for the value as a whole. */
  readonly path: string;
  /** What is expected there. It never repeats the value, which could be a secret. */
  readonly reason: string;
}

/** A value does not fit its DTO. */
export class DtoValidationError extends AgbossError {
  override name = "DtoValidationError";

  constructor(
    /** What the value should have been: `OrderDto` or `listOf(OrderDto)`. */
    readonly dto: string,
    /** The first 20 at most. */
    readonly issues: readonly DtoIssue[],
  ) {
    const lines = issues.map(({ path, reason }) => (path === "" ? reason : `${path}: ${reason}`));
    super("dto.invalid", `${dto} is invalid: ${lines.join("; ")}`);
  }
}
