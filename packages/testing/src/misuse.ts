import { AgbossError } from "@agboss/runtime";

/** A mistake in a test, rather than a failure of the code under test. */
export function misuse(message: string): AgbossError {
  return new AgbossError("test.invalid", message);
}

/** How a message refers to something that should have been a class. */
export function shown(value: unknown): string {
  return typeof value === "function" ? value.name : typeof value === "string" ? `"${value}"` : typeof value;
}
