import type { Colours } from "../terminal/output.js";
import { printableLine } from "../terminal/printable.js";
import type {
  Description,
  EdgeDescription,
  NodeDescription,
  RemoteAgentDescription,
  ServerDescription,
  WorkflowDescription,
} from "./description.js";
import { Layout } from "./layout.js";
import { policyText } from "./policies.js";
import {
  boundsText,
  edgeText,
  factsOf,
  kindText,
  serverText,
  undoFactsOf,
  undoText,
  visitsText,
} from "./wording.js";

export function treeOf(
  { application, modelProviders = [], workflows }: Description,
  colours: Colours,
): string {
  const heading = application && `application ${application.name} ${application.version}`;
  const providers = modelProviders.map(({ name, purposes, serves }) =>
    printableLine(`model provider ${name} (${purposes.join(", ")}): ${serves.join(", ")}`),
  );
  const budgets = (application?.budgets ?? []).map(({ name, scope, period, workflow }) =>
    printableLine(
      `budget ${name}: per ${scope}${period ? ` and ${period}` : ""}${workflow ? ` of ${workflow}` : ""}`,
    ),
  );
  const environments = (application?.environments ?? []).map(({ name, variables }) =>
    printableLine(`environment ${name}${variables.length > 0 ? `: reads ${variables.join(", ")}` : ""}`),
  );
  return [
    ...(heading
      ? [
          [
            colours.bold(printableLine(heading)),
            ...environments,
            ...providers,
            ...budgets,
            ...serverLines(application.mcp),
            ...remoteAgentLines(application.remoteAgents),
            ...namesLine("observers", application.observers),
            ...namesLine("health checks", application.healthChecks),
          ].join("\n"),
        ]
      : []),
    ...workflows.map((workflow) => workflowTree(workflow, colours)),
  ].join("\n\n");
}

function namesLine(label: string, names: readonly string[] | undefined): string[] {
  return names ? [printableLine(`${label}: ${names.join(", ")}`)] : [];
}

function serverLines(servers: readonly ServerDescription[] = []): string[] {
  return servers.map((server) => `mcp: ${printableLine(serverText(server))}`);
}

function remoteAgentLines(agents: readonly RemoteAgentDescription[] = []): string[] {
  return agents.map(({ protocol, name, className }) => printableLine(`${protocol}: ${name} (${className})`));
}

function workflowTree(workflow: WorkflowDescription, { bold, dim, cyan, yellow }: Colours): string {
  const layout = new Layout(workflow.nodes);
  const lines = [
    bold(printableLine(`workflow ${workflow.name} ${workflow.version}`)),
    ...(workflow.description ? [printableLine(workflow.description)] : []),
    `bounds: ${printableLine(boundsText(workflow.bounds))}`,
    ...(workflow.piiPolicies ?? []).map((policy) => printableLine(policyText(policy))),
    ...serverLines(workflow.mcp),
    ...remoteAgentLines(workflow.remoteAgents),
    ...(workflow.profiles ?? []).map(({ name, version }) => printableLine(`profile ${name} ${version}`)),
  ];
  const draw = (rails: string, text = ""): void =>
    void lines.push(dim(text ? rails : rails.trimEnd()) + text);

  /** Where an edge leads, for a target that is drawn elsewhere. */
  function reference(edge: EdgeDescription): string {
    if (edge.to === null) return "→ join";
    const { name, maxVisits } = layout.node(edge.to);
    if (!layout.isLoop(edge)) return `→ ${printableLine(name)}`;
    return `↺ back to ${printableLine(name)}${maxVisits === undefined ? "" : ` (${visitsText(maxVisits)})`}`;
  }

  /** Draws a node and all that follows it. Only a side path goes deeper, so a long chain stays flat. */
  function drawFrom(first: NodeDescription, rails: string): void {
    const pending = [first];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const next = node.edges.find(({ kind }) => kind === "next");
      const sides = node.edges.filter((edge) => edge !== next);
      draw(rails, `● ${bold(cyan(printableLine(node.name)))} ${dim(`(${printableLine(kindText(node))})`)}`);
      for (const [label, text] of factsOf(node)) {
        draw(`${rails}${node.edges.length > 0 ? "│" : " "}   `, `${dim(label)} ${printableLine(text)}`);
      }
      if (node.undo) {
        const { name, kind } = node.undo;
        draw(
          `${rails}├╌ `,
          `${yellow(printableLine(undoText(node.undo)))} → ${printableLine(name)} ${dim(`(${kind})`)}`,
        );
        for (const [label, text] of undoFactsOf(node.undo)) {
          draw(`${rails}│      `, `${dim(label)} ${printableLine(text)}`);
        }
      }
      for (const edge of sides) {
        const isLast = !next && edge === sides.at(-1);
        const follower = layout.follower(edge);
        const label = yellow(printableLine(edgeText(edge)));
        draw(rails + (isLast ? "└─ " : "├─ "), follower ? label : `${label} ${reference(edge)}`);
        if (follower) drawFrom(follower, rails + (isLast ? "   " : "│  "));
      }

      pending.push(...layout.meetingsAfter(node).toReversed());
      const follower = next && layout.follower(next);
      if (next && !follower) draw(`${rails}└`, reference(next));
      if (follower) pending.push(follower);
      else if (pending.length > 0) draw(rails);
    }
  }

  for (const root of layout.roots) {
    lines.push("");
    drawFrom(root, "");
  }
  return lines.join("\n");
}
