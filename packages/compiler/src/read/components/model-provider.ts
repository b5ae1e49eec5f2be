import { isVariableName, type ModelPattern, type ModelProviderPart } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkSettings, settingsIn } from "../settings.js";
import { checkSuffix } from "./suffix.js";

const BREAKER_OPTIONS = ["failureThreshold", "window", "openFor"];

export function readModelProvider(context: ReadContext, decorated: Decorated): Component<ModelProviderPart> {
  const reader = new ClassReader(context, decorated, {
    known: [
      ...["name", "description", "serves", "baseUrl", "baseUrlField", "apiKey", "timeout", "cost"],
      ...["reasoning", "promptCaching", "retryPolicy", "rateLimitPolicy", "circuitBreakerPolicy", "deps"],
    ],
  });
  const named = reader.named();
  checkSuffix(reader, named.name, "model-provider");
  checkSettings(reader.options, reader.expect);
  for (const key of ["apiKey", "baseUrlField"]) checkVariable(reader, key);
  readBreaker(reader);
  return reader.component({
    kind: "modelProvider",
    ...reader.identity(),
    ...named,
    deps: readDeps(reader),
    ancestors: decorated.ref.ancestors,
    serves: readPatterns(reader),
    purposes: readPurposes(reader),
  });
}

function readPatterns({ options, structure, className }: ClassReader): ModelPattern[] {
  const list = options.require("serves");
  if (!list) structure.failed = true;
  if (list?.kind === "array" && list.items.length === 0) {
    structure.report("option.invalid", list.span, `${className} serves no model.`, {
      fix: 'List the ids of its models, with `*` for any text: `serves: ["acme/*"]`.',
    });
  }
  return (list ? structure.list(list, "`serves`") : []).flatMap((item): ModelPattern[] => {
    if (item.kind === "regexp" && isRegExp(item)) return [{ source: item.source, flags: item.flags }];
    if (item.kind === "literal" && typeof item.value === "string" && item.value.trim()) return [item.value];
    structure.wrong(
      item,
      "An entry of `serves`",
      'a pattern such as "acme/*", or a valid regular expression',
    );
    return [];
  });
}

function isRegExp({ source, flags }: Exclude<ModelPattern, string>): boolean {
  try {
    new RegExp(source, flags);
    return true;
  } catch {
    return false;
  }
}

function readPurposes(reader: ClassReader): ModelProviderPart["purposes"] {
  const purposes = [
    ...(reader.method("chat") ? (["chat"] as const) : []),
    ...(reader.method("routeTo") ? (["decision"] as const) : []),
  ];
  if (purposes.length === 0) {
    const message = `${reader.className} has neither \`chat\` nor \`routeTo\`, and its @ModelProvider needs one.`;
    reader.structure.report("component.missing-handler", reader.nameSpan, message, {
      fix: "Extend a base class such as OpenAiCompatibleProvider, or add `chat(request: ChatRequest)`.",
    });
  }
  return purposes;
}

/** The value may be the secret itself. So the class is underlined, since a code frame shows the whole line. */
function checkVariable({ options, report, nameSpan, className, decorated }: ClassReader, key: string): void {
  const value = options.get(key);
  if (!value || (value.kind === "literal" && isVariableName(value.value))) return;
  // A name may be computed, but `process.env.KEY` is the value.
  const { text, fileName } = decorated.declaration.getSourceFile();
  const { file, start, end } = value.span;
  const isFromEnvironment =
    file === fileName && /^(process|import\.meta)\.env\b/.test(text.slice(start, end));
  if (value.kind === "unknown" && !isFromEnvironment) return;
  report("option.invalid", nameSpan, `\`${key}\` of ${className} must be the name of a variable.`, {
    fix: `Put the value in the environment, and name it: \`${key}: "ACME_${key === "apiKey" ? "API_KEY" : "URL"}"\`.`,
  });
}

function readBreaker({ options, expect, structure, context, spans, id }: ClassReader): void {
  const value = options.get("circuitBreakerPolicy");
  const policy = settingsIn(expect, value, {
    subject: "`circuitBreakerPolicy`",
    known: [...BREAKER_OPTIONS, "fallback"],
  });
  for (const key of BREAKER_OPTIONS) policy?.require(key);
  const fallback = value?.kind === "unknown" ? value : policy?.get("fallback");
  if (!fallback) return;
  spans.set("fallback", fallback.span);
  if (fallback.kind === "unknown") {
    context.fallbacks.set(id, "computed");
  } else if (fallback.kind === "literal" && typeof fallback.value === "string" && fallback.value.trim()) {
    context.fallbacks.set(id, { model: fallback.value });
  } else if (fallback.kind === "class" && context.acquaintance(fallback.ref)?.kind === "modelProvider") {
    context.fallbacks.set(id, { provider: fallback.ref.id });
  } else {
    structure.wrong(fallback, "`fallback`", "a model's id or a @ModelProvider class");
  }
}
