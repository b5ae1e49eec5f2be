import type { ComponentId, Quorum, QuorumGroup } from "@agboss/core";
import { listed } from "../../diagnostics/wording.js";
import { compareText } from "../../model/component.js";
import { isCall, type Value } from "../../model/value.js";
import type { FlowBuilder } from "../builder.js";
import { classNameOf, type DraftLaunch } from "../draft.js";
import { readThresholds } from "../thresholds.js";
import { type Call, Calls } from "../calls.js";

/** Reads `.acceptedBy(…)` and `.joinQuorum(…)` or `.joinQuorumGroups(…)`. */
export function readQuorum(
  flow: FlowBuilder,
  launch: DraftLaunch,
  join: Call,
  arbiters: readonly Call[],
): Quorum | undefined {
  const isPlain = join.name === "joinQuorum";
  const last = join.args.at(-1);
  const hasOptions = isPlain || last?.kind === "object";
  const options = flow.edges.options(hasOptions ? last : undefined, join.span, {
    subject: `\`${join.name}\``,
    known: isPlain ? ["min", "max", "deadline"] : ["deadline"],
  });
  const size = launch.items ? (launch.items.maxItems ?? Infinity) : launch.branches.length;
  const groups = isPlain
    ? [readThresholds(flow, options.require("min"), options.get("max"), size)]
    : (hasOptions ? join.args.slice(0, -1) : join.args).map((value) => readGroup(flow, launch, value, size));
  if (groups.length === 0) {
    return flow.edges.report("flow.quorum-impossible", join.span, "There is no group to reach a quorum.");
  }
  if (!groups.every((group) => group !== undefined)) {
    flow.edges.failed = true;
    return undefined;
  }
  for (const [index, { to, span }] of launch.branches.entries()) {
    if (groups.some(({ branches }) => !branches || branches.includes(index))) continue;
    flow.report(
      "option.no-effect",
      span,
      `${classNameOf(to)} is launched, but is in no group, so its answer never counts.`,
      { fix: "Add it to a group, or do not launch it." },
    );
  }
  const deadlineMs = options.duration("deadline");
  return {
    groups: groups.sort(
      (a, b) => a.priority - b.priority || compareText(String(a.branches), String(b.branches)),
    ),
    acceptedBy: arbiters.map((call) => readArbiters(flow, launch, call)),
    ...(deadlineMs !== undefined && { deadlineMs }),
  };
}

function readGroup(
  flow: FlowBuilder,
  launch: DraftLaunch,
  value: Value,
  launched: number,
): QuorumGroup | undefined {
  const chain = Calls.from(value, ["group"]);
  if (!chain) return flow.edges.wrong(value, "An argument of `joinQuorumGroups`", "group(…)", "flow.invalid");
  const branches = new Set<number>();
  for (const member of chain.head.args) {
    const ref = flow.edges.class(member, "A member of a group")?.ref;
    if (!ref) return undefined;
    const indexes = launch.branches.flatMap(({ to }, index) =>
      to.component.part.id === ref.id ? [index] : [],
    );
    if (indexes.length === 0) {
      return flow.edges.report("flow.quorum-impossible", member.span, `${ref.name} is not launched here.`, {
        fix: "Launch it, or take it out of the group.",
      });
    }
    for (const index of indexes) branches.add(index);
  }

  const settings = new Map<string, Value | undefined>();
  for (let call = chain.rest.take(); call; call = chain.rest.take()) {
    if (!["priority", "min", "max"].includes(call.name) || settings.has(call.name)) {
      return flow.edges.report(
        "flow.invalid",
        call.span,
        "A group takes `.priority`, `.min` and `.max`, once each.",
      );
    }
    settings.set(call.name, call.args[0]);
  }
  const everyMember: Value = { kind: "literal", value: branches.size, span: chain.head.span };
  const size = launch.items ? launched : branches.size;
  const thresholds = readThresholds(flow, settings.get("min") ?? everyMember, settings.get("max"), size);
  const priorityValue = settings.get("priority");
  const priority = priorityValue ? flow.edges.integer(priorityValue, "A priority", 1) : 1;
  return thresholds && priority
    ? { ...thresholds, priority, branches: [...branches].sort((a, b) => a - b) }
    : undefined;
}

function readArbiters(flow: FlowBuilder, launch: DraftLaunch, { args: [value], span }: Call): ComponentId[] {
  if (!value) {
    flow.expect.report("flow.invalid", span, "`acceptedBy` needs an arbiter.");
    return [];
  }
  return (isCall(value, "anyOf") ? value.args : [value]).flatMap((one) => {
    const ref = flow.expect.class(one, "An arbiter")?.ref;
    if (!ref) return [];
    const arbiter = flow.components.ofKind(ref.id, "arbiter");
    if (!arbiter) {
      flow.expect.report("flow.wrong-kind", one.span, `${ref.name} is not an @Arbiter.`);
      return [];
    }

    const { criteria, decidedBy } = arbiter.part;
    const unjudged = launch.branches.filter(
      ({ to }) => !criteria.some(({ component }) => component === to.component.part.id),
    );
    const names = [...new Set(unjudged.map(({ to }) => classNameOf(to)))];
    if (names.length > 0 && !arbiter.broken) {
      const forms = names.map((name) =>
        decidedBy === "code" ? `an @OnAnswer(${name}) method` : `a criterion for ${name}`,
      );
      flow.report(
        "arbiter.unhandled-agent",
        one.span,
        `${ref.name} does not say how to judge ${listed(names)}.`,
        {
          fix: `Add ${listed(forms)}.`,
          related: [{ span: arbiter.span, message: "The arbiter is declared here." }],
        },
      );
    }
    return [ref.id];
  });
}
