import { formatPath, type PathSegment } from "@agboss/core";
import { type DtoIssue, DtoValidationError } from "./validation-error.js";

export const MAX_DEPTH = 64;
const MAX_SIZE = 32 * 1024 * 1024;
const MAX_ISSUES = 20;

/** Checks a value and returns its copy. After it reports an issue, what it returns means nothing. */
export type Reader = (value: unknown, walk: Walk) => unknown;

/** One pass over one value: where it is, what it has found, and how much of the limits it has used. */
export class Walk {
  readonly path: PathSegment[] = [];
  issues: DtoIssue[] = [];
  /** Roughly the length of the copy as JSON. */
  size = 0;
  /** How many of the value's keys the copy has, and how many it lacks. Unions choose by these. */
  kept = 0;
  dropped = 0;
  /** Set while a union tries its alternatives: what the unions inside it have chosen, by union and value. */
  choices: Map<Reader, Map<object, Reader>> | undefined = undefined;

  constructor(private readonly label: string) {}

  /** No further issue would be shown, so loops may stop. */
  get isFull(): boolean {
    return this.issues.length >= MAX_ISSUES;
  }

  /** Reads a whole value, or throws. */
  run(read: Reader, value: unknown): unknown {
    this.size = this.kept = this.dropped = 0;
    const result = read(value, this);
    if (this.issues.length > 0) throw new DtoValidationError(this.label, this.issues.slice(0, MAX_ISSUES));
    return result;
  }

  /** Reads what lies under a key or an index. */
  at(segment: PathSegment, read: Reader, value: unknown): unknown {
    this.path.push(segment);
    const result = read(value, this);
    this.path.pop();
    return result;
  }

  report(reason: string, key?: string): undefined {
    if (!this.isFull) {
      this.issues.push({ path: formatPath(key === undefined ? this.path : [...this.path, key]), reason });
    }
    return undefined;
  }

  /** Called on entering an object or a list. */
  open(): void {
    if (this.path.length >= MAX_DEPTH) {
      this.stop(
        formatPath(this.path.slice(0, 1)),
        `must be at most ${MAX_DEPTH} levels deep, and must not contain itself`,
      );
    }
    this.charge(2);
  }

  charge(size: number): void {
    this.size += size;
    if (this.size > MAX_SIZE) this.stop("", "must be at most 32 MB as JSON");
  }

  private stop(path: string, reason: string): never {
    throw new DtoValidationError(this.label, [{ path, reason }]);
  }
}
