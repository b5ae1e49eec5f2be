import type { ComponentId } from "@agboss/core";
import type { Findings, Report } from "../diagnostics/finding.js";
import { type ComponentOf, type Components, spanOf } from "../model/component.js";
import type { ProgramModel } from "../model/program.js";
import { approversOf, type Module, runnablesOf, workflowsIn } from "../model/references.js";
import { reportNamesakes } from "./namesakes.js";

/** The rules of roles that hold in any app. */
export function checkRoles({ components }: ProgramModel, findings: Findings): void {
  for (const tool of components.own("tool")) {
    checkApproves(tool, components, findings.reporterFor(tool.part.id));
  }

  const served = new Map<ComponentId, ComponentOf<"channelRole">>();
  const published = components
    .all()
    .flatMap((one) => (one.published ? (components.ofKind(one.part.id, "channelRole") ?? []) : []));
  for (const role of [...published, ...components.own("channelRole")]) {
    const { id, className, replyInterpreter } = role.part;
    const interpreter = replyInterpreter && components.get(replyInterpreter)?.part;
    if (!interpreter) continue;
    const first = served.get(interpreter.id);
    if (!first) served.set(interpreter.id, role);
    if (!first || role.published) continue;
    const span = first.spans.get("replyInterpreter");
    findings.reporterFor(id)(
      "channel.shared-interpreter",
      spanOf(role, "replyInterpreter"),
      `${first.part.className} and ${className} both name ${interpreter.className}.`,
      span ? { related: [{ span, message: "The other role names it here." }] } : {},
    );
  }
}

function checkApproves(tool: ComponentOf<"tool">, components: Components, report: Report): void {
  const { className, input, channel = "" } = tool.part;
  const role = components.ofKind(components.ofKind(channel, "channel")?.part.role ?? channel, "channelRole");
  const [takes, approves] = [input, role?.part.approves ?? ""].map((id) => components.get(id)?.part);
  if (!role || !takes || !approves || takes.id === approves.id) return;
  report(
    "channel.wrong-tool",
    spanOf(tool, "channel"),
    `${className} takes ${takes.className}, but the role ${role.part.className} approves ${approves.className}.`,
  );
}

export function checkChannelNames(root: Module, { components }: ProgramModel, findings: Findings): void {
  const workflows = workflowsIn(root, components);
  const named = [
    ...workflows
      .flatMap(({ part }) => runnablesOf(part, components))
      .flatMap(({ part }) => (part.kind === "tool" ? (part.channel ?? []) : [])),
    ...[root, ...workflows].flatMap(({ part }) => part.providers.map(({ id }) => id)),
  ];
  reportNamesakes(
    root,
    findings.reporterFor(root.part.id),
    "channel.duplicate-name",
    approversOf(named, components),
  );
}
