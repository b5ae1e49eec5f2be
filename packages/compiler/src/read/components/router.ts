import {
  MODEL_CHOICE,
  type QuorumRouterPart,
  type RoutePart,
  type RouterPart,
  type RouteTarget,
} from "@agboss/core";
import { hashOf } from "../../emit/hash.js";
import { compareText, type Component, NODE_KINDS } from "../../model/component.js";
import { readBranch } from "../../model/places.js";
import { extentOf, isCall, type Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkHandlerInput } from "../handler-input.js";
import { MEMORY_OPTIONS, readRouterMemory } from "../memory.js";
import { PROMPT_OPTIONS, PromptReader } from "../prompts.js";
import { checkSettings, noteModel } from "../settings.js";
import { GUARDED_OPTIONS, readGuarded } from "./guardrail.js";
import { PII_OPTIONS, readPolicyLists } from "./pii-policy.js";

export const MODEL_DECISION_OPTIONS = [...MODEL_CHOICE, ...PROMPT_OPTIONS, "promptVariables"];

/** Reads `decidedBy`, and rejects the options that only the other way of deciding uses. */
export function readDecidedBy(
  reader: ClassReader,
  modelOnly: readonly string[],
  handler = "route",
): "model" | "code" {
  const { options, structure } = reader;
  const value = options.get("decidedBy");
  const decidedBy = value ? structure.oneOf(value, "`decidedBy`", ["model", "code"]) : "model";
  if (decidedBy === "code") {
    for (const key of modelOnly) options.forbid(key, "when code decides");
  } else if (decidedBy === "model") {
    if (!reader.method(handler)) options.forbid("deps", "when a model decides");
    checkSettings(options, reader.expect);
    noteModel(reader, options);
  }
  return decidedBy ?? "model";
}

export function readRouter(context: ReadContext, decorated: Decorated): Component<RouterPart> {
  const modelOnly = [...MODEL_DECISION_OPTIONS, ...MEMORY_OPTIONS, ...PII_OPTIONS];
  const reader = new ClassReader(context, decorated, {
    known: [
      ...["name", "description", "decidedBy", "input", "routes", "maxVisits", "deps"],
      ...modelOnly,
      ...GUARDED_OPTIONS,
    ],
  });
  const named = reader.named();
  const decidedBy = readDecidedBy(reader, modelOnly);
  if (decidedBy === "code") reader.requireMethod("route", `input: InputOf<${reader.className}>`);
  else reader.forbidMethod("route", "while a model decides", "Add `decidedBy: DecidedBy.Code`.");
  if (decidedBy === "model" && !reader.options.get("model") && !reader.method("route")) {
    context.withoutModel.set(reader.id, true);
  }

  const prompts = new PromptReader(reader);
  const prompt = prompts.read(reader.options) ?? "";
  const input = reader.input();
  if (input && decidedBy === "code") checkHandlerInput(reader, "route", input);
  const routes = readRoutes(reader, prompts);
  return reader.component({
    kind: "router",
    ...reader.identity(),
    ...named,
    deps: decidedBy === "code" ? readDeps(reader) : [],
    decidedBy,
    prompt,
    promptHash: hashOf(JSON.stringify([prompt, routes.map((route) => route.prompt)])),
    ...(input && { input }),
    routes,
    ...readGuarded(reader),
    ...reader.maxVisits(),
    ...(decidedBy === "model" && readRouterMemory(reader)),
    ...readPolicyLists(reader),
  });
}

function readRoutes(reader: ClassReader, prompts: PromptReader): RoutePart[] {
  const { structure } = reader;
  const list = reader.options.require("routes");
  if (!list) structure.failed = true;
  if (list?.kind === "array" && list.items.length === 0) {
    structure.report("router.no-routes", list.span, `${reader.className} has no routes.`);
  }
  const routes = new Map<string, RoutePart>();
  for (const item of list ? structure.list(list, "`routes`") : []) {
    const isBare = item.kind !== "object";
    const options = reader.expect.options(isBare ? undefined : item, item.span, {
      subject: "A route",
      known: ["target", "spawn", "failure", ...PROMPT_OPTIONS],
    });
    const target = isBare ? item : options.require("target");
    const targets = target && readTargets(reader, target);
    if (!target || !targets) {
      structure.failed = true;
      continue;
    }
    const name = targets.map((one) => one.name).join("+");
    if (routes.has(name)) {
      structure.report(
        "router.no-routes",
        extentOf(target),
        `${reader.className} has two routes to "${name}".`,
      );
      continue;
    }
    const spawn = options.oneOf("spawn", ["always", "onDemand"]);
    const failure = options.oneOf("failure", ["failFast", "skip"]);
    reader.spans.set(`routes.${name}`, extentOf(target));
    if (spawn ?? failure) reader.spans.set(`policy.${name}`, options.keySpan(spawn ? "spawn" : "failure"));
    const described = targets.map(({ description }) => description).filter(Boolean);
    const prompt = prompts.read(options) ?? "";
    routes.set(name, {
      name,
      targets: targets.map(({ description, ...rest }) => rest),
      // A description is no template, so the runtime fills only the variables that it knows.
      prompt: prompt === "" ? described.join("; ") : prompt,
      ...(spawn && { spawn }),
      ...(failure && { failure }),
    });
  }
  return [...routes.values()].sort((a, b) => compareText(a.name, b.name));
}

function readTargets(
  reader: ClassReader,
  value: Value,
): (RouteTarget & { description: string })[] | undefined {
  const { structure, context } = reader;
  const values = isCall(value, "parallel") && value.args.length > 0 ? value.args : [value];
  const targets = values.map((one) => {
    const place = readBranch(one, "A route's target", structure);
    if (!place) return undefined;
    const node = context.acquaintance(place.ref);
    if (node && NODE_KINDS.includes(node.kind)) {
      const { name = node.name, optional } = place;
      return { component: place.ref.id, name, ...(optional && { optional }), description: node.description };
    }
    structure.report(
      "graph.not-a-node",
      place.span,
      `${place.ref.name} is a route's target, but is not a node.`,
    );
    return undefined;
  });
  return targets.every((target) => target !== undefined) ? targets : undefined;
}

export function readQuorumRouter(context: ReadContext, decorated: Decorated): Component<QuorumRouterPart> {
  const reader = new ClassReader(context, decorated, { known: ["name", "description", "deps", "maxVisits"] });
  reader.requireMethod("filterVote", "state");
  reader.requireMethod("route", "state, hasQuorum");
  return reader.component({
    kind: "quorumRouter",
    ...reader.identity(),
    ...reader.named(),
    deps: readDeps(reader),
    ...reader.maxVisits(),
  });
}
