import type { Call, Visit } from "../effects/effect.js";
import type { Done, Task } from "./scheduler.js";

/**
 * Opens a pause and waits for its answer. The ask is an entry before a channel hears of it, so an answer can never
 * come for a pause that a crash has lost.
 */
export function* ask(visit: Visit, call: Call | undefined): Task<Done> {
  const { key } = call ?? visit;
  const asked = yield { kind: "ask", key: `${key}!ask`, visit, call };
  const { opens } = asked.facts;
  if (!opens) return asked;
  if (opens === "approval") yield { kind: "notify", key: `${key}!notify`, visit, call, ask: asked.entry };
  return yield { kind: "pause", key: `${key}!answer`, visit, call, ask: asked.entry };
}
