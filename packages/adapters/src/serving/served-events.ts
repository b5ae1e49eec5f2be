import type { RunEvent } from "@agboss/runtime";
import { shownEvent } from "./failures.js";

/** Events as a caller may read them. Not a generator, whose `return` would wait for the next event. */
export function servedEvents(
  events: AsyncIterableIterator<RunEvent>,
  until: "rest" | "end",
  exposesErrors: boolean,
): AsyncIterableIterator<RunEvent> {
  const leave = async (): Promise<IteratorResult<RunEvent>> => {
    await events.return?.();
    return { done: true, value: undefined };
  };
  return {
    async next() {
      const next = await events.next();
      if (next.done) return next;
      if (until === "rest" && next.value.type === "result") await leave();
      return { done: false, value: shownEvent(next.value, exposesErrors) };
    },
    return: leave,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
