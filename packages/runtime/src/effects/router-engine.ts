import type { RouteOutcome, RouteRequest, RouterFactory } from "../authoring/router-engine.js";
import type { Frame } from "../context/live-context.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import type { ChatReply } from "../models/chat-model.js";
import { ModelCallError } from "../models/model-errors.js";
import { answerIn, type Asked, askedFor } from "./decision.js";
import { exchange } from "./model-call.js";
import { routeQuestion, shownChoice } from "./route-question.js";

type Ask = (asked: Asked) => Promise<ChatReply>;

const signals = new WeakMap<Frame, AbortSignal>();

/** The value of `ROUTER_FACTORY`. */
export function routerFactory(ask: Ask): RouterFactory {
  return (name) => ({
    name,
    route: (request) =>
      route(name, request, ask).catch((cause: unknown): RouteOutcome => {
        const usage = cause instanceof ModelCallError ? cause.usage : undefined;
        return { kind: "failed", reason: failed(name, messageOf(cause)), cause, ...(usage && { usage }) };
      }),
  });
}

/** Calls the model as a part of the step whose code asks. */
export function askWithin(frame: Frame, asked: Asked): Promise<ChatReply> {
  const { attempt, visit, component } = frame;
  const { settings, links } = attempt.run.app;
  const { workflow } = visit.execution;
  const own = settings.routerEngines.get(workflow);
  if (!own) {
    const message = `${links.get(workflow).part.className} has no \`defaults.router.model\`.`;
    throw new AgbossError("model.missing", message);
  }
  attempt.signal.throwIfAborted();
  const wrap = (cause: unknown): Error => cause as Error;
  return exchange(attempt, visit, {
    ...asked,
    caller: component,
    engineSignal: signalOf(frame),
    settings: own,
    wrap,
  });
}

/** Aborts with the step, and when its code returns: an answer after that could not be journaled. */
export function signalOf(frame: Frame): AbortSignal {
  const known = signals.get(frame);
  if (known) return known;
  const controller = new AbortController();
  const step = frame.attempt.signal;
  const follow = (): void => controller.abort(step.reason);
  step.addEventListener("abort", follow);
  frame.onOver = () => {
    step.removeEventListener("abort", follow);
    controller.abort(new DOMException("The step has ended.", "AbortError"));
  };
  // A step may ask many questions at once, and each listens.
  process.getBuiltinModule("node:events").setMaxListeners(Infinity, controller.signal);
  signals.set(frame, controller.signal);
  return controller.signal;
}

async function route(engine: string, request: RouteRequest, ask: Ask): Promise<RouteOutcome> {
  check(request);
  const { input, options, instructions } = request;
  const [only, second] = options;
  if (only && !second) {
    return { kind: "decided", decision: { next: only.name, reason: "It is the only option." } };
  }

  const question = routeQuestion({
    instructions,
    options,
    picksSeveral: false,
    messages: (text) => [
      { role: "system", text },
      { role: "user", text: input },
    ],
  });
  const reply = await ask(askedFor(question));
  const { usage, model, answers } = reply;
  const answer = answerIn(reply, question);
  const chosen = options.find(({ name }) => name === answer);
  if (!chosen) {
    const names = options.map(({ name }) => name).join(", ");
    const reason = failed(
      engine,
      `the model chose ${shownChoice(answer)}, which is none of its options: ${names}`,
    );
    return { kind: "failed", reason, usage, ...(typeof answer === "string" && { unknownOption: answer }) };
  }
  const confidence = answers?.route?.type === "choice" ? answers.route.confidence : undefined;
  const decision = {
    next: chosen.name,
    reason: `"${model}" chose it.`,
    ...(confidence !== undefined && { confidence }),
  };
  return { kind: "decided", decision, usage };
}

function check(request: unknown): void {
  const { input, options, instructions = "" } = (request ?? {}) as Record<string, unknown>;
  const listed = Array.isArray(options) ? (options as (Record<string, unknown> | undefined)[]) : [];
  const texts = [input, instructions, ...listed.flatMap((one) => [one?.name, one?.description])];
  const names = new Set(listed.map((one) => one?.name));
  if (listed.length > 0 && names.size === listed.length && texts.every((text) => typeof text === "string")) {
    return;
  }
  throw new AgbossError(
    "option.invalid",
    "`route` takes an `input` text and at least one of `options`, each with a `description` and a `name` of its own.",
  );
}

function failed(engine: string, reason: string): string {
  return `The router engine "${engine}" failed: ${reason}`;
}
