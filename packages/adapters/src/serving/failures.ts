import type { RunEvent } from "@agboss/runtime";

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** agboss words these itself, or the workflow's author has, for the caller. Any other may quote a driver or a provider. */
const FOR_CALLERS = /^(limit(\.|$)|(guardrail\.blocked|pii\.refused|pause\.expired|workflow\.cancelled)$)/;

export function isForCallers(code: string): boolean {
  return FOR_CALLERS.test(code);
}

/** A message may quote another error's stack. */
function withoutStack(message: string): string {
  return message.replace(/(\r?\n|\\n) {2,}at (?:(?!\\n).)*/g, "");
}

/** A failure as a caller may read it. */
export function shownFailure({ code, message }: Failure, isExposed: boolean): Failure {
  const isShown = isExposed || isForCallers(code);
  return { code, message: isShown ? withoutStack(message) : "It failed. The server has the reason." };
}

/** An event with every failure in it as a caller may read it. */
export function shownEvent(event: RunEvent, isExposed: boolean): RunEvent {
  switch (event.type) {
    case "step-failed":
    case "run-failed":
      return { ...event, error: shownFailure(event.error, isExposed) };
    case "tool-finished":
      if (event.error === undefined) return event;
      return { ...event, error: isExposed ? withoutStack(event.error) : "The call gave no result." };
    case "result": {
      const compensations = event.result.compensations.map((undo) =>
        undo.error ? { ...undo, error: shownFailure(undo.error, isExposed) } : undo,
      );
      return { ...event, result: { ...event.result, compensations } };
    }
    default:
      return event;
  }
}
