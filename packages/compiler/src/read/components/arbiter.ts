import type { ArbiterPart, Criterion } from "@agboss/core";
import ts from "typescript";
import { compareText, type Component } from "../../model/component.js";
import type { Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { decoratorsOn } from "../decorators.js";
import { readDeps } from "../deps.js";
import { PROMPT_OPTIONS, PromptReader } from "../prompts.js";
import { MODEL_DECISION_OPTIONS, readDecidedBy } from "./router.js";

type Entry = { readonly judged: Value } & Omit<Criterion, "component">;

export function readArbiter(context: ReadContext, decorated: Decorated): Component<ArbiterPart> {
  const modelOnly = [...MODEL_DECISION_OPTIONS, "criteria"];
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "decidedBy", "deps", ...modelOnly],
  });
  const named = reader.named();
  const decidedBy = readDecidedBy(reader, modelOnly);
  const prompts = new PromptReader(reader);
  const methods = answerMethods(reader);
  if (decidedBy === "model" && methods[0]) {
    reader.structure.report(
      "option.no-effect",
      methods[0].judged.span,
      "@OnAnswer has no effect when a model decides.",
      { fix: "Add `decidedBy: DecidedBy.Code` to the arbiter." },
    );
  }
  if (decidedBy === "model" && !reader.options.get("model")) context.withoutModel.set(reader.id, true);
  return reader.component({
    kind: "arbiter",
    ...reader.identity(),
    ...named,
    deps: decidedBy === "code" ? readDeps(reader) : [],
    decidedBy,
    prompt: prompts.read(reader.options) ?? "",
    criteria: criteriaOf(reader, decidedBy === "code" ? methods : promptedCriteria(reader, prompts)),
  });
}

function answerMethods({ decorated, context, structure }: ClassReader): Entry[] {
  return decorated.declaration.members.flatMap((member) =>
    decoratorsOn(member, context)
      .filter(({ name }) => name === "OnAnswer")
      .flatMap(({ call, span }): Entry[] => {
        const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
        if (
          call?.arguments[0] &&
          ts.isMethodDeclaration(member) &&
          ts.isIdentifier(member.name) &&
          !isStatic
        ) {
          return [{ judged: context.evaluator.evaluate(call.arguments[0]), method: member.name.text }];
        }
        structure.report(
          "component.bad-decorator",
          span,
          "@OnAnswer(Agent) goes on a plainly named instance method.",
          { fix: "Write it as `@OnAnswer(YourAgent) accepts(answer: YourDto): boolean`." },
        );
        return [];
      }),
  );
}

function promptedCriteria({ options, structure }: ClassReader, prompts: PromptReader): Entry[] {
  const list = options.get("criteria");
  return (list ? structure.list(list, "`criteria`") : []).flatMap((item) => {
    const criterion = structure.options(item, item.span, {
      subject: "A criterion",
      known: ["agent", ...PROMPT_OPTIONS],
    });
    const judged = criterion.require("agent");
    if (!criterion.get("promptUrls")) criterion.require("prompt");
    return judged ? [{ judged, prompt: prompts.read(criterion) ?? "" }] : [];
  });
}

function criteriaOf({ structure, context, className }: ClassReader, entries: readonly Entry[]): Criterion[] {
  const criteria = new Map<string, Criterion>();
  for (const { judged, ...how } of entries) {
    const ref = structure.class(judged, "What an arbiter judges")?.ref;
    if (!ref) continue;
    if (!["agent", "action", "workflow"].includes(context.acquaintance(ref)?.kind ?? "")) {
      structure.report(
        "component.wrong-kind",
        judged.span,
        `${ref.name} is not an agent, an action or a workflow.`,
      );
    } else if (criteria.has(ref.id)) {
      structure.report("arbiter.duplicate-agent", judged.span, `${className} already judges ${ref.name}.`);
    } else {
      criteria.set(ref.id, { component: ref.id, ...how });
    }
  }
  return [...criteria.values()].sort((a, b) => compareText(a.component, b.component));
}
