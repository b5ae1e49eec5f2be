import { type ErrorClasses, STEPS_LIMIT_CLASS } from "@agboss/core";
import { StepsLimitExceededError } from "../errors/step-errors.js";
import { type LinkedOf, optionAt } from "../link/link.js";

const MAX_CAUSES = 32;

/** Tells which of the flows' handler classes a failure belongs to, by the names that the compiler gave them. */
export class ErrorClassifier {
  /** Subclasses before their bases. */
  private readonly classes: readonly (readonly [name: string, type: ErrorConstructor])[];

  constructor(workflows: readonly LinkedOf<"workflow">[]) {
    const named = new Map<unknown, string>([[StepsLimitExceededError, STEPS_LIMIT_CLASS]]);
    for (const workflow of workflows) {
      for (const [name, path] of Object.entries(workflow.part.errorClasses)) {
        named.set(optionAt(workflow, path), name);
      }
    }
    this.classes = [...named]
      .map(([type, name]) => [name, type as ErrorConstructor] as const)
      .sort(([, a], [, b]) => depthOf(b) - depthOf(a));
  }

  classesOf(error: unknown): ErrorClasses {
    return causesOf(error).map((cause) =>
      this.classes.filter(([, type]) => cause instanceof type).map(([name]) => name),
    );
  }
}

function depthOf(type: object | null): number {
  return type ? 1 + depthOf(Object.getPrototypeOf(type) as object | null) : 0;
}

/** The error and its causes, outermost first. */
export function causesOf(error: unknown): object[] {
  const causes: object[] = [];
  for (
    let at = error;
    typeof at === "object" && at !== null && causes.length < MAX_CAUSES;
    at = (at as Error).cause
  ) {
    causes.push(at);
  }
  return causes;
}
