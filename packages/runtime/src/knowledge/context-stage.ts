import { basesOf, type StageEffect, type SucceededEntry } from "@agboss/core";
import { withinTimeout } from "../effects/calls.js";
import { inputMessage } from "../effects/messages.js";
import type { Performed } from "../effects/perform.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import type { LinkedOf } from "../link/link.js";
import type { StageKind } from "../stages/stage-kind.js";
import { RETRIEVE } from "./messages.js";
import { retrieve } from "./retrieve.js";

/** Each app links its classes anew, so this is once for each knowledge base of an app. */
const warned = new WeakSet<LinkedOf<"rag">>();

/** `RagMode.Context`: searches for the agent's input before its first model call. */
export const retrieval: StageKind = {
  kind: RETRIEVE,
  phase: "before",
  stagesAt: ({ component: { part }, links }) =>
    (part.kind === "agent" ? basesOf(part, "context") : []).map((component) => ({
      name: links.ofKind(component, "rag").part.name,
      component,
    })),
  perform: performRetrieval,
};

function performRetrieval(attempt: Attempt, { key, visit, stage }: StageEffect): Performed {
  const { run } = attempt;
  const { links, settings } = run.app;
  // A search may cost money, and is of no use to an agent that cannot call its model.
  run.budget.admit(visit);
  const base = links.ofKind(stage.component, "rag");
  const { text } = inputMessage(run, visit, {
    fields: links.ofKind(visit.node.component, "agent").part.input,
  });

  const withoutHits = (error: unknown): SucceededEntry => {
    const failure = messageOf(error);
    if (!attempt.isAborted && !warned.has(base)) {
      warned.add(base);
      const message = `The knowledge base "${stage.name}" failed, so "${visit.node.name}" goes on without it: ${failure}`;
      process.emitWarning(message, "AgbossWarning");
    }
    return { type: "succeeded", key, value: { results: [], failure } };
  };
  return withinTimeout(
    attempt,
    settings.ofTool(visit.execution.workflow, stage.component).timeout,
    async () => ({ type: "succeeded", key, value: await retrieve(attempt, visit, base, text) }),
    withoutHits,
  );
}
