import { type ComponentId, isBuiltIn, type Part } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { kebabCase } from "../diagnostics/wording.js";
import { type Component, spanOf } from "../model/component.js";
import type { LoweredFlow } from "../model/flow.js";
import type { ProgramModel } from "../model/program.js";
import { type Module, referencesOf, workflowsIn } from "../model/references.js";
import { dtoNameOf } from "../model/shapes.js";
import type { Span } from "../model/span.js";
import { withUndo } from "../model/steps.js";

const SUFFIXES: Partial<Record<Part["kind"], string>> = {
  start: "workflow-start",
  agent: "agent",
  router: "router",
  action: "action",
  pause: "workflow-pause",
  finish: "workflow-finish",
  workflow: "workflow",
};

/** The naming rules of a workflow written as paths. The workflow carries them: they hold only in this use. */
export function checkPathNames(flow: LoweredFlow, { components }: ProgramModel, findings: Findings): void {
  const report = findings.reporterFor(flow.workflow);
  // A nested workflow's own name follows its own notation.
  const nodes = flow.graph.nodes
    .flatMap(withUndo)
    .flatMap((node) => (node.kind === "workflow" ? [] : [node.component]));
  for (const { part, spans } of [flow.workflow, ...new Set(nodes)].flatMap(
    (id) => components.get(id) ?? [],
  )) {
    const suffix = SUFFIXES[part.kind];
    const span = spans.get("name");
    if (!suffix || !span || !("name" in part)) continue;
    const ending = part.kind === "pause" ? "pause" : suffix;
    if (/^[a-z0-9]+(-[a-z0-9]+)*$/.test(part.name) && part.name.endsWith(`-${ending}`)) continue;
    const kinds = new RegExp(`(^|-)(${[...Object.values(SUFFIXES), "start", "pause", "finish"].join("|")})$`);
    const better = `${kebabCase(part.name).replace(kinds, "") || "main"}-${suffix}`;
    const edit = { title: `Rename it to "${better}"`, span, text: `"${better}"` };
    report("name.kind-suffix", span, `The name "${part.name}" is not kebab-case ending in "-${suffix}".`, {
      fix: `${edit.title}.`,
      edit,
    });
  }
  for (const { shape } of flow.shapes) {
    const dto = components.get(shape.dto);
    const name = dtoNameOf(shape);
    if (!dto || dto.published || name.endsWith("Dto")) continue;
    report("dto.name", dto.span, `${name} travels along a path, so its name ends in "Dto".`, {
      fix: `Rename it to ${name}Dto.`,
    });
  }
}

/** Names that have to be unique in one app. */
export function checkUniqueNames(
  root: Module,
  flows: ReadonlyMap<ComponentId, LoweredFlow>,
  model: ProgramModel,
  findings: Findings,
): void {
  const { components } = model;
  const report = findings.reporterFor(root.part.id);
  const workflows = new Map<string, Claim>();
  const owners = {
    "graph.duplicate-node-name": new Map<string, Claim>(),
    "dto.duplicate-name": new Map<string, Claim>(),
  };
  interface Claim {
    readonly component: Component;
    readonly span: Span | undefined;
  }
  const claim = (code: keyof typeof owners, name: string, next: Claim, among = owners[code]): void => {
    const first = among.get(name);
    if (!first) among.set(name, next);
    if (!first || first.component.part.id === next.component.part.id) return;
    // Of the two, the one in this project's source is the one that can be changed.
    const [here, there] = next.span ? [next, first] : [first, next];
    const message =
      code === "dto.duplicate-name"
        ? `Two DTOs in ${root.part.className} are called ${name}.`
        : `${here.component.part.className} and ${there.component.part.className} are both named "${name}".`;
    report(
      code,
      here.span ?? root.span,
      message,
      there.span ? { related: [{ span: there.span, message: "The other one is here." }] } : {},
    );
  };
  const isOwn = (component: Component): boolean =>
    !component.published && model.sites.has(component.part.id) && !isBuiltIn(component.part.id);

  for (const workflow of workflowsIn(root, components)) {
    const flow = flows.get(workflow.part.id);
    // A workflow that is no node may share its name with one, as "planner" does with the agent that plans.
    const own = { component: workflow, span: workflow.spans.get("name") };
    claim("graph.duplicate-node-name", workflow.part.name, own, workflows);
    const places = workflow.part.graph.nodes.flatMap((one, index) =>
      withUndo(one).map((node) => ({ node, index })),
    );
    for (const { node, index } of places) {
      const component = components.get(node.component);
      if (!component || !("name" in component.part)) continue;
      const span = component.part.name === node.name ? component.spans.get("name") : flow?.spans[index]?.node;
      if (span ?? component.published) claim("graph.duplicate-node-name", node.name, { component, span });
    }
    for (const { shape } of flow?.shapes ?? []) {
      const component = components.get(shape.dto);
      if (component) {
        claim("dto.duplicate-name", dtoNameOf(shape), {
          component,
          span: isOwn(component) ? component.span : undefined,
        });
      }
    }
  }
}

/** `app.execute(Start, …)` has to find one workflow. */
export function checkStarts(root: Module, { components }: ProgramModel, findings: Findings): void {
  const owners = new Map<ComponentId, string>();
  for (const id of root.part.kind === "application" ? root.part.workflows : []) {
    const workflow = components.ofKind(id, "workflow")?.part;
    for (const node of workflow?.graph.nodes ?? []) {
      if (!workflow || node.kind !== "start") continue;
      const other = owners.get(node.component);
      const start = components.get(node.component)?.part.className ?? node.name;
      const message = `${other ?? ""} and ${workflow.className} both begin at ${start}.`;
      if (other) {
        findings.reporterFor(root.part.id)(
          "application.ambiguous-start",
          spanOf(root, `workflows.${id}`),
          message,
        );
      } else owners.set(node.component, workflow.className);
    }
  }
}

/** The generated types refer to nodes, and to the DTOs that they take and give, by import. */
export function checkExported({ components, sites }: ProgramModel, findings: Findings): void {
  const own = components.own();
  const unexported = new Set(own.filter(({ part }) => sites.get(part.id)?.exportName === undefined));
  if (unexported.size === 0) return;
  for (const node of own) {
    const { part } = node;
    const { kind, id } = part;
    const approves = kind === "channelRole" || (kind === "replyInterpreter" && part.decidedBy === "code");
    if (kind === "workflow" || !(SUFFIXES[kind] ?? approves)) continue;
    const dtos = referencesOf(node.part).flatMap((one) => components.ofKind(one, "dto") ?? []);
    for (const component of [node, ...dtos]) {
      if (!unexported.has(component)) continue;
      findings.reporterFor(id)(
        "types.unexported-class",
        component.span,
        `${component.part.className} is not exported.`,
      );
    }
  }
}
