import type { ComponentId } from "@agboss/core";
import type { Findings } from "../diagnostics/finding.js";
import { JUDGE_MODEL } from "../model/built-ins.js";
import { type Components, spanOf } from "../model/component.js";
import { type Module, runnablesOf, workflowsIn } from "../model/references.js";
import { labelOf, PLAIN_TEXT, sameShape } from "../model/shapes.js";
import { reportNamesakes } from "./namesakes.js";

/** The rules of judges that hold in any app. */
export function checkJudges(components: Components, findings: Findings): void {
  for (const agent of components.own("agent").filter(({ broken }) => !broken)) {
    const { id, className, answers, judges = [] } = agent.part;
    const gives = answers.length > 0 ? answers.map(({ shape }) => shape) : [PLAIN_TEXT];
    for (const { part, broken } of judges.flatMap((judge) => components.ofKind(judge, "judge") ?? [])) {
      const mirrors =
        part.reply.length === gives.length &&
        gives.every((shape) => part.reply.some((one) => sameShape(one, shape)));
      if (mirrors || broken) continue;
      findings.reporterFor(id)(
        "judge.wrong-reply",
        spanOf(agent, `judges.${part.id}`),
        `${part.className} judges ${labelOf(part.reply)}, but ${className} answers ${answers.length > 0 ? labelOf(gives) : "text"}.`,
        { fix: `List a judge with \`reply: ${labelOf(gives)}\`.` },
      );
    }
  }

  // A service may well be a judge's.
  for (const component of components.own()) {
    const { part } = component;
    if (part.kind === "dto" || part.kind === "judge" || part.kind === "service") continue;
    const index = part.deps.findIndex(({ id }) => id === JUDGE_MODEL);
    if (index < 0) continue;
    findings.reporterFor(part.id)(
      "judge.model-outside-judge",
      spanOf(component, `deps.${index}`),
      `${part.className} depends on JudgeModel, but is not a @Judge.`,
    );
  }
}

/** Journals and spend know judges and guardrails by name. */
export function checkCheckNames(root: Module, components: Components, findings: Findings): void {
  const ids = new Set<ComponentId>([
    ...(root.part.guardrails ?? []),
    ...workflowsIn(root, components).flatMap(({ part }) =>
      runnablesOf(part, components).map((one) => one.part.id),
    ),
  ]);
  for (const kind of ["judge", "guardrail"] as const) {
    const named = [...ids].flatMap((id) => components.ofKind(id, kind) ?? []);
    reportNamesakes(root, findings.reporterFor(root.part.id), `${kind}.duplicate-name`, named);
  }
}
