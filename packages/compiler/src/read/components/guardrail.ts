import { type Guarded, type GuardrailPart, MODEL_CHOICE } from "@agboss/core";
import { hashOf } from "../../emit/hash.js";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { PROMPT_OPTIONS, PromptReader } from "../prompts.js";
import { checkSettings, noteModel } from "../settings.js";
import { readListed } from "./listed.js";
import { checkSuffix } from "./suffix.js";

export function readGuardrail(context: ReadContext, decorated: Decorated): Component<GuardrailPart> {
  const reader = new ClassReader(context, decorated, {
    known: [
      ...["name", "description", "threshold", "refusal", "deps", "promptVariables"],
      ...[...PROMPT_OPTIONS, ...MODEL_CHOICE],
    ],
  });
  const { options, structure, className } = reader;
  const named = reader.named();
  checkSuffix(reader, named.name, "guardrail");
  checkSettings(options, reader.expect);
  noteModel(reader, options);
  checkThreshold(reader);

  const prompt = new PromptReader(reader).read(options);
  if (prompt === "" && !structure.failed) {
    const span = options.get("prompt")?.span ?? options.get("promptUrls")?.span ?? reader.nameSpan;
    reader.report("guardrail.no-prompt", span, `${className} has no question to ask.`);
  }
  const refusal = readRefusal(reader);
  return reader.component({
    kind: "guardrail",
    ...reader.identity(),
    ...named,
    deps: refusal === "method" ? readDeps(reader) : [],
    checks: decorated.decorator.name === "InputGuardrail" ? "input" : "output",
    prompt: prompt ?? "",
    promptHash: hashOf(prompt ?? ""),
    namesModel: !!options.get("model"),
    refusal,
  });
}

function checkThreshold({ options, report, className }: ClassReader): void {
  const value = options.require("threshold");
  const threshold = value?.kind === "unknown" ? undefined : options.number("threshold");
  if (!value || threshold === undefined || (threshold > 0 && threshold <= 1)) return;
  report("guardrail.threshold-invalid", value.span, `The \`threshold\` of ${className} is ${threshold}.`);
}

function readRefusal(reader: ClassReader): GuardrailPart["refusal"] {
  const { options, expect, report, className } = reader;
  const text = options.get("refusal");
  const hasMethod = !!reader.method("refusal");
  if (text && hasMethod) {
    const message = `${className} has both a \`refusal\` text and a \`refusal\` method.`;
    report("guardrail.refusal-twice", options.keySpan("refusal"), message);
  } else if (text) {
    options.forbid("deps", "when `refusal` is a text");
    if (text.kind !== "unknown" && options.text("refusal")?.trim() === "") {
      expect.wrong(text, "`refusal`", "a string that is not empty");
    }
  } else if (!hasMethod && !reader.structure.failed) {
    report("guardrail.missing-refusal", reader.nameSpan, `${className} has nothing to say when it blocks.`);
  }
  return text && !hasMethod ? "text" : "method";
}

export const GUARDED_OPTIONS = ["guardrails", "excludeGuardrails"] as const;

/** The lists of a module, an agent or a router. A list that is empty is left out. */
export function readGuarded(
  reader: ClassReader,
  keys: readonly (keyof Guarded)[] = GUARDED_OPTIONS,
): Guarded {
  const expected = {
    kind: "guardrail",
    code: "guardrail.not-a-guardrail",
    label: "an @InputGuardrail or an @OutputGuardrail",
  } as const;
  const lists = keys.map((key) => [key, readListed(reader, key, expected)] as const);
  return Object.fromEntries(lists.filter(([, ids]) => ids.length > 0));
}
