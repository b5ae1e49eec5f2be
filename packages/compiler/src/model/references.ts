import {
  basesOf,
  checksNamedBy,
  type ComponentId,
  dtosIn,
  exclusionsOf,
  type InputField,
  membersOf,
  type Part,
  policiesOf,
  type Provided,
  type WorkflowPart,
} from "@agboss/core";
import { STANDARD_CHANNELS } from "./built-ins.js";
import type { Component, ComponentOf, Components } from "./component.js";
import { closure } from "./digraph.js";
import { remembered } from "./remembered.js";

const APPROVING: readonly Part["kind"][] = ["channel", "channelRole", "replyInterpreter"];

function fieldDtos(fields: readonly InputField[] = []): ComponentId[] {
  return fields.flatMap(({ shapes }) => shapes.map(({ dto }) => dto));
}

function present(...ids: (ComponentId | undefined)[]): ComponentId[] {
  return ids.filter((id) => id !== undefined);
}

/** The components that a part was compiled from, besides its own class. */
export const referencesOf = remembered((part: Part): readonly ComponentId[] => [
  ...namedBy(part),
  ...policiesOf(part),
  ...exclusionsOf(part),
]);

function namedBy(part: Part): ComponentId[] {
  const excluded = "excludeGuardrails" in part ? part.excludeGuardrails : undefined;
  return [...referencesOfKind(part), ...checksNamedBy(part), ...(excluded ?? [])];
}

function referencesOfKind(part: Part): ComponentId[] {
  switch (part.kind) {
    case "dto":
      return part.fields.flatMap(({ type }) => dtosIn(type));
    case "tool":
      return [part.input, part.output, ...present(part.channel, part.server)];
    case "pause":
      return [part.input.dto, part.output.dto];
    case "channel":
      return present(part.role);
    case "channelRole":
      return [part.approves, ...present(part.replyInterpreter)];
    case "agent":
      return [
        ...fieldDtos(part.input),
        ...part.answers.map(({ shape }) => shape.dto),
        ...basesOf(part),
        ...part.tools,
        ...present(part.compaction, part.memoryStrategy),
        ...present(part.undo, part.committedBy),
      ];
    case "action":
      return [
        ...fieldDtos(part.input),
        ...part.output.map(({ dto }) => dto),
        ...present(part.undo, part.committedBy),
      ];
    case "router":
      return [
        ...fieldDtos(part.input),
        ...present(part.compaction),
        ...part.routes.flatMap(({ targets }) => targets.map(({ component }) => component)),
      ];
    case "start":
      return part.input.map(({ shape }) => shape.dto);
    case "finish":
      return [...fieldDtos(part.input), part.output.dto];
    case "judge":
      return part.reply.map(({ dto }) => dto);
    case "arbiter":
      return part.criteria.map(({ component }) => component);
    case "workflow":
      return [...membersOf(part), ...present(part.compaction), ...part.providers.map(({ id }) => id)];
    case "application":
      return [
        ...part.workflows,
        ...(part.budgets ?? []),
        ...part.providers.map(({ id }) => id),
        ...present(part.tenantContext, part.executionContext, part.compaction),
      ];
    case "service":
      return part.mcp?.tools.flatMap(({ input, output }) => [input, output]) ?? [];
    case "budget":
    case "replyInterpreter":
    case "modelProvider":
    case "piiPolicy":
    case "guardrail":
    case "strategy":
    case "compaction":
    case "rag":
    case "quorumRouter":
      return [];
  }
}

/** What `createApp` can be given. */
export type Module = ComponentOf<"workflow" | "application">;

/** The workflows in an app with this root, the nested ones included. */
export function workflowsIn(root: Module, components: Components): readonly ComponentOf<"workflow">[] {
  const workflowsAmong = (ids: readonly ComponentId[]): ComponentOf<"workflow">[] =>
    ids.flatMap((id) => components.ofKind(id, "workflow") ?? []);
  const { part } = root;
  const listed = workflowsAmong(part.kind === "application" ? part.workflows : [part.id]);
  return components.view(root, () => [
    ...closure(listed, (workflow) => workflowsAmong(membersOf(workflow.part))),
  ]);
}

export function budgetsOf({ part }: Module, components: Components): ComponentOf<"budget">[] {
  const ids = part.kind === "application" ? (part.budgets ?? []) : [];
  return ids.flatMap((id) => components.ofKind(id, "budget") ?? []);
}

/** The project's applications, and the workflows that nothing lists or nests. */
export function rootsOf(components: Components): Module[] {
  const modules: Module[] = [...components.own("application"), ...components.own("workflow")];
  const contained = new Set(modules.flatMap(({ part }) => referencesOf(part).filter((id) => id !== part.id)));
  return modules.filter(({ part }) => !contained.has(part.id));
}

/** A component that can have `deps`. */
export type Consumer = Component<Exclude<Part, { kind: "dto" }>>;

/** Everything that a workflow runs: its members, their tools and memory strategies, and their judges and guardrails. */
export function runnablesOf(workflow: WorkflowPart, components: Components): readonly Consumer[] {
  return components.view(workflow, () => findRunnables(workflow, components));
}

function findRunnables(workflow: WorkflowPart, components: Components): Consumer[] {
  const members = membersOf(workflow);
  const bases = members.flatMap((id) => components.ofKind(id, "agent")?.part.rag ?? []).map(({ use }) => use);
  const tools = members.flatMap((id) => components.ofKind(id, "agent")?.part.tools ?? []);
  const checks = [workflow, ...members.flatMap((id) => components.get(id)?.part ?? [])].flatMap(
    checksNamedBy,
  );
  const strategies = members.flatMap((id) => components.ofKind(id, "agent")?.part.memoryStrategy ?? []);
  return [...new Set([...members, ...checks, ...bases, ...tools, ...strategies])]
    .map((id) => components.get(id))
    .filter((component): component is Consumer => !!component && component.part.kind !== "dto");
}

/** The channels and roles among `ids`, with the roles and reply interpreters that they lead to. */
export function approversOf(ids: readonly ComponentId[], components: Components): Consumer[] {
  const next = (id: ComponentId): readonly ComponentId[] => {
    const part = components.get(id)?.part;
    return part && APPROVING.includes(part.kind) ? referencesOf(part) : [];
  };
  return [...closure(ids, next)]
    .map((id) => components.get(id))
    .filter((one): one is Consumer => !!one && APPROVING.includes(one.part.kind));
}

/** A class that `providers` may list. */
export function providerOf(
  id: ComponentId,
  components: Components,
): ComponentOf<"service" | "channel" | "modelProvider"> | undefined {
  return (
    components.ofKind(id, "service") ??
    components.ofKind(id, "channel") ??
    components.ofKind(id, "modelProvider")
  );
}

/** Whether a listed class lacks a decorator, so that what it extends is not known. */
export function isUndecorated({ id, as }: Provided, components: Components): boolean {
  return as === "class" && !components.get(id) && !STANDARD_CHANNELS.includes(id);
}
