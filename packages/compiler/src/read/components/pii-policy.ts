import {
  type ComponentId,
  MODEL_CHOICE,
  needsModel,
  PII_GROUPS,
  type PiiPolicyPart,
  type PiiRulePart,
  type UnderPolicies,
} from "@agboss/core";
import type { Component } from "../../model/component.js";
import { extentOf, isCall, type Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { readMasking } from "../masking.js";
import { settingsIn } from "../settings.js";
import { checkSuffix } from "./suffix.js";

export const PII_OPTIONS = ["piiPolicies", "excludePiiPolicies"] as const;

const GROUPS = new Map<unknown, readonly string[]>(Object.entries(PII_GROUPS));
const KINDS = new Set<unknown>([...GROUPS.values()].flat());

export function readPiiPolicy(context: ReadContext, decorated: Decorated): Component<PiiPolicyPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "rules", "action", "detectWithModel", "pseudonymKey", "deps"],
  });
  const { options, structure } = reader;
  const named = reader.named();
  checkSuffix(reader, named.name, "pii-policy");
  const action = options.get("rules") ? undefined : options.get("action");
  const rules = action ? readDetector(reader, action, named.name) : readRules(reader);
  if (!structure.failed) checkUses(reader, rules);
  return reader.component({
    kind: "piiPolicy",
    ...reader.identity(),
    ...named,
    deps: readDeps(reader),
    rules,
    ...(action && { isDetector: true }),
    ...(options.get("pseudonymKey") && { hasKey: true }),
  });
}

function readDetector(reader: ClassReader, action: Value, name: string): PiiRulePart[] {
  reader.requireMethod("findMatches", "text: string");
  reader.options.forbid("detectWithModel", "on a detector");
  const masking = readMasking(action, "`action`", reader.structure);
  return masking ? [{ kind: name.replace(/-pii-policy$/, ""), masking }] : [];
}

/** One rule for each kind that the policy covers. */
function readRules(reader: ClassReader): PiiRulePart[] {
  const { options, structure } = reader;
  const list = options.require("rules");
  if (!list) structure.failed = true;
  options.forbid("action", "beside `rules`");
  reader.forbidMethod("findMatches", "in a policy with `rules`", "Move it to a policy that has an `action`.");
  if (list?.kind === "array" && list.items.length === 0) {
    structure.report("option.invalid", list.span, "A policy has at least one rule.", {
      fix: "Add one, such as pii(PiiKind.Email, PiiAction.replaceWithKind()).",
    });
  }
  const model = options.get("detectWithModel");
  if (model?.kind === "literal") {
    reader.text("detectWithModel");
  } else {
    settingsIn(reader.expect, model, { subject: "`detectWithModel`", known: MODEL_CHOICE })?.require("model");
  }

  const rules = new Map<string, PiiRulePart>();
  const written = new Set<string>();
  for (const item of list ? structure.list(list, "`rules`") : []) {
    const [subject, action] = isCall(item, "pii") ? item.args : [];
    if (!subject || !action) {
      structure.wrong(item, "An entry of `rules`", "pii(kind, action)");
      continue;
    }
    const masking = readMasking(action, "A rule's action", structure);
    const name = subject.kind === "literal" ? String(subject.value) : "";
    const group = GROUPS.get(name);
    const kinds = (group ?? [name]).filter((kind) => !!model || !needsModel(kind));
    if (!group && !KINDS.has(name)) {
      structure.wrong(subject, "A rule's first argument", "a PiiKind or a PiiGroup");
    } else if (written.has(name)) {
      structure.report(
        "pii.conflicting-rules",
        extentOf(item),
        `This policy already has a rule for ${name}.`,
      );
    } else if (kinds.length === 0) {
      structure.report("pii.kind-needs-model", subject.span, `Only a model can find ${name}.`);
    } else if (masking) {
      for (const kind of kinds) {
        if (!group || !rules.has(kind)) rules.set(kind, { kind, masking, ...(group && { isOfGroup: true }) });
      }
    }
    written.add(name);
  }
  return [...rules.values()];
}

/** What only some rules use has to be there for them, and not without them. */
function checkUses(reader: ClassReader, rules: readonly PiiRulePart[]): void {
  const { options, className, nameSpan } = reader;
  const asksMethod = rules.some(({ masking }) => masking.action === "block" && masking.refusal === undefined);
  if (asksMethod && !reader.method("refusal")) {
    reader.report("pii.missing-refusal", nameSpan, `${className} blocks, but does not say with what words.`);
  } else if (!asksMethod && reader.method("refusal")) {
    reader.report("pii.unused-refusal", nameSpan, `${className}'s \`refusal\` is never called.`);
  }
  if (!rules.some(({ masking }) => masking.action === "token")) {
    options.forbid("pseudonymKey", "without PiiAction.replaceWithToken()");
  }
  if (options.get("rules") && !rules.some(({ kind }) => needsModel(kind))) {
    options.forbid("detectWithModel", "while no rule is for a kind that needs a model");
  }
}

/** The policies that a module or a node lists, and those that a node drops. */
export function readPolicyLists({ options, expect, context, spans, decorated }: ClassReader): UnderPolicies {
  const lists: Partial<Record<keyof UnderPolicies, ComponentId[]>> = {};
  for (const option of PII_OPTIONS) {
    const isNode = !["workflow", "application"].includes(decorated.kind);
    for (const item of isNode || option === "piiPolicies" ? options.list(option) : []) {
      const ref = expect.class(item, `An entry of \`${option}\``)?.ref;
      if (!ref || lists[option]?.includes(ref.id)) continue;
      if (context.acquaintance(ref)?.kind === "piiPolicy") {
        (lists[option] ??= []).push(ref.id);
        spans.set(`${option}.${ref.id}`, item.span);
      } else {
        const message = `${ref.name} is in \`${option}\`, but is not a @PiiPolicy.`;
        expect.report("component.wrong-kind", item.span, message);
      }
    }
  }
  return lists;
}

/** The field of the environment that holds the key of tokens. */
export function readPseudonymKey({ options, expect, context }: ClassReader): { pseudonymKey?: string } {
  const option = options.get("pseudonymKey");
  if (!option) return {};
  const field = options.text("pseudonymKey");
  const environment = options.get("environment");
  const { checker, symbols } = context;
  const contract = environment?.kind === "class" ? symbols.symbolOf(environment.ref.id) : undefined;
  const member = contract && checker.getDeclaredTypeOfSymbol(contract).getProperty(field ?? "");
  const type = member && checker.getTypeOfSymbol(member).getSymbol();
  if (field !== undefined && (!type || symbols.apiName(type) !== "Secret")) {
    expect.wrong(option, "`pseudonymKey`", "the name of a Secret field of the `environment`");
  }
  return { pseudonymKey: field ?? "" };
}
