import { asksModel, openRoutes, type StepNode, type SucceededEntry, type Visit } from "@agboss/core";
import { Declared } from "../authoring/declared.js";
import { HandlerContext } from "../context/handler-context.js";
import type { Attempt } from "../engine/attempt.js";
import { messageOf } from "../errors/agboss-error.js";
import { RouterDecisionError, RouterFailedError } from "../errors/step-errors.js";
import type { LinkedOf, Links } from "../link/link.js";
import { decide } from "./decision.js";
import { inputOf, stateOf } from "./inputs.js";
import { instructionsOf, openingMessages } from "./messages.js";
import type { Performed } from "./perform.js";
import { routeQuestion, shownChoice } from "./route-question.js";
import { callMethod, settle } from "./user-code.js";

interface Choice {
  readonly name: string;
  readonly targets: readonly { readonly name: string }[];
}

export function performRouter(attempt: Attempt, visit: Visit): Performed {
  const { run } = attempt;
  const { links } = run.app;
  const { key, node } = visit;
  const component = links.get(node.component);
  const { part } = component;
  const wrap = (cause: unknown): Error =>
    new RouterFailedError(`The router "${node.name}" failed: ${messageOf(cause)}`, {
      cause,
      node: node.name,
    });
  const chose = (routes: readonly Choice[]): SucceededEntry => ({
    type: "succeeded",
    key,
    routes: routes.map(({ name }) => name),
  });

  if (part.kind === "router" && part.decidedBy === "model") {
    if (!asksModel(part, !!node.picksBranches)) return chose(openRoutes(part, !!node.picksBranches));
    return askModel(attempt, visit, { ...component, part }, wrap).then(chose);
  }
  const routes = part.kind === "router" ? part.routes : exitsAsRoutes(node);
  const args =
    part.kind === "router"
      ? [
          part.input ? inputOf(run, visit, part.input) : stateOf(run, visit),
          new HandlerContext(attempt, visit),
        ]
      : [stateOf(run, visit), visit.hasQuorum];
  return settle(
    () => callMethod(attempt, visit, { component, method: "route", args }),
    (result) =>
      chose((node.picksBranches ? [result].flat() : [result]).map((one) => routeFor(one, routes, links))),
    wrap,
  );
}

/** A quorum router's routes are those that its workflow lists. */
function exitsAsRoutes({ exits }: StepNode): Choice[] {
  return exits.map(({ label }) => ({ name: label, targets: [{ name: label }] }));
}

/** The route that code means by a class, a `node(…)`, or a `parallel(…)` or list of those. */
function routeFor(result: unknown, routes: readonly Choice[], links: Links): Choice {
  const placesIn = (value: unknown): { type: unknown; name?: unknown }[] => {
    if (!(value instanceof Declared)) {
      return Array.isArray(value) ? value.flatMap(placesIn) : [{ type: value }];
    }
    return value.name === "node"
      ? [{ type: value.args[0], name: value.args[1] }]
      : value.args.flatMap(placesIn);
  };
  const names = placesIn(result).map(({ type, name }) => {
    const part = links.of(type)?.part;
    return name ?? (part && "name" in part ? part.name : undefined);
  });
  const route = routes.find(
    ({ targets }) => targets.length === names.length && targets.every(({ name }) => names.includes(name)),
  );
  if (route) return route;
  const shown =
    typeof result === "function"
      ? result.name
      : typeof result === "string"
        ? "a string, not a class"
        : typeof result;
  throw new TypeError(
    `\`route\` returned ${shown}, which is none of its routes: ${routes.map(({ name }) => name).join(", ")}`,
  );
}

async function askModel(
  attempt: Attempt,
  visit: Visit,
  caller: LinkedOf<"router">,
  wrap: (cause: unknown) => Error,
): Promise<Choice[]> {
  const { run } = attempt;
  const { part } = caller;
  const picksSeveral = !!visit.node.picksBranches;
  const routes = openRoutes(part, picksSeveral);
  const names = routes.map(({ name }) => name);
  const settings = run.app.settings.ofModel(visit.execution.workflow, part.id);
  const filled = (prompt: string): string => instructionsOf(prompt, settings, run, visit);
  const question = routeQuestion({
    instructions: filled(part.prompt),
    options: routes.map(({ name, prompt }) => ({ name, description: filled(prompt) })),
    picksSeveral,
    messages: (instructions) => openingMessages(run, visit, { instructions, fields: part.input }),
  });

  const answer = await decide(attempt, visit, { ...question, caller, settings, wrap });
  const chosen: unknown[] = picksSeveral ? [answer].flat() : [answer];
  if (chosen.every((one) => part.routes.some(({ name }) => name === one))) {
    return routes.filter(({ name }) => chosen.includes(name));
  }
  const node = visit.node.name;
  throw new RouterDecisionError(
    `The router "${node}" failed: the model chose ${shownChoice(answer)}, which is none of its routes: ${names.join(", ")}`,
    { node },
  );
}
