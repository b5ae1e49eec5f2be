import {
  type ExtractEffect,
  known,
  resolve,
  type SucceededEntry,
  UNTYPED,
  type VoteEffect,
} from "@agboss/core";
import { copy } from "../dto/copy.js";
import { copyPlainData } from "../dto/limits.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import { StepFailedError } from "../errors/step-errors.js";
import type { Linked, LinkedOf } from "../link/link.js";
import { decide, isYes, paragraphs } from "./decision.js";
import { stateOf } from "./inputs.js";
import { inputMessage, instructionsOf } from "./messages.js";
import type { Performed } from "./perform.js";
import { callMethod, settle } from "./user-code.js";

// The effects that belong to a launch rather than to one of its steps.

function failing({ part }: Linked, what: string): (cause: unknown) => Error {
  const node = "name" in part ? part.name : part.className;
  return (cause) => new StepFailedError(`The ${what} "${node}" failed: ${messageOf(cause)}`, { cause, node });
}

export function performExtract(attempt: Attempt, { key, strategy, visit }: ExtractEffect): Performed {
  const component = attempt.run.app.links.get(strategy);
  return settle(
    () => callMethod(attempt, visit, { component, method: "extract", args: [stateOf(attempt.run, visit)] }),
    (items): SucceededEntry => {
      if (!Array.isArray(items)) {
        throw new TypeError(
          `\`extract\` must return a list, but returned ${items === null ? "null" : typeof items}`,
        );
      }
      return {
        type: "succeeded",
        key,
        gave: UNTYPED,
        length: items.length,
        value: copyPlainData(items, "The list of items"),
      };
    },
    failing(component, "strategy"),
  );
}

export function performVote(attempt: Attempt, effect: VoteEffect): Performed {
  const { key, judge, visit, answer } = effect;
  const { run } = attempt;
  const component = run.app.links.get(judge);
  const { part } = component;
  const wrap = failing(component, part.kind === "arbiter" ? "arbiter" : "quorum router");
  const verdict = (accepted: unknown): SucceededEntry => {
    if (typeof accepted !== "boolean") {
      throw new TypeError(`its verdict must be true or false, but is ${typeof accepted}`);
    }
    return { type: "succeeded", key, accepted };
  };
  if (part.kind !== "arbiter") {
    return settle(
      () => callMethod(attempt, visit, { component, method: "filterVote", args: [stateOf(run, visit)] }),
      verdict,
      wrap,
    );
  }

  const { method, prompt = "" } = known(
    part.criteria.find((one) => one.component === visit.node.component),
    "an arbiter's criterion",
  );
  const value = answer && resolve(run.journal, answer);
  if (method === undefined) {
    return askArbiter(attempt, effect, { ...component, part }, prompt, value).then((accepted) =>
      settle(() => accepted, verdict, wrap),
    );
  }
  const judged = run.app.links.get(visit.node.component).part;
  const shapes = judged.kind === "action" && judged.output.length > 1 ? judged.output : [];
  const gave = answer?.kind === "entry" ? run.journal[answer.entry] : undefined;
  const shape = shapes.find(({ label }) => gave?.type === "succeeded" && gave.gave === label);
  // An action with a oneOf output is judged by what it returned: a variant.
  const args = [shape ? { variant: run.app.links.get(shape.dto).type, value: copy(value) } : copy(value)];
  return settle(() => callMethod(attempt, visit, { component, method, args }), verdict, wrap);
}

function askArbiter(
  attempt: Attempt,
  { visit }: VoteEffect,
  caller: LinkedOf<"arbiter">,
  criterion: string,
  answer: unknown,
): Promise<unknown> {
  const { run } = attempt;
  const settings = run.app.settings.ofModel(visit.execution.workflow, caller.part.id);
  const judged = run.app.links.get(visit.node.component).part;
  const prompt = instructionsOf(paragraphs(caller.part.prompt, criterion), settings, run, visit);
  // The arbiter reads what the branch was asked, without the branch's own contribution, and then the answer.
  const asked = {
    ...visit,
    contributions: visit.node.contributes ? visit.contributions?.previous : visit.contributions,
  };
  const fields = judged.kind === "agent" || judged.kind === "action" ? judged.input : undefined;
  return decide(attempt, visit, {
    caller,
    settings,
    messages: [
      {
        role: "system",
        text: paragraphs(prompt, "Decide whether the answer is acceptable, by calling give-verdict."),
      },
      inputMessage(
        run,
        asked,
        { fields },
        { heading: `answer (from ${visit.node.name})`, value: answer ?? null },
      ),
    ],
    tool: "give-verdict",
    description: "Say whether the answer is acceptable.",
    field: "accepted",
    schema: { type: "boolean" },
    questions: () => ({
      accepted: { type: "noul", instructions: paragraphs(prompt, "Is the answer acceptable?") },
    }),
    read: ({ accepted }) => isYes(accepted),
    wrap: failing(caller, "arbiter"),
  });
}
