import { type AgentPart, DEFAULT_MAX_RETRIES, type JudgePart, MODEL_CHOICE } from "@agboss/core";
import { JUDGE_MODEL } from "../../model/built-ins.js";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkSettings, noteModel } from "../settings.js";
import { readListed } from "./listed.js";

export function readJudge(context: ReadContext, decorated: Decorated): Component<JudgePart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "decidedBy", "reply", "deps", ...MODEL_CHOICE],
  });
  const { options, structure, className, report } = reader;
  const named = reader.named();
  const how = options.get("decidedBy");
  const decidedBy = (how && structure.oneOf(how, "`decidedBy`", ["model", "code"])) ?? "model";
  const deps = readDeps(reader);
  if (decidedBy === "code") {
    const dep = reader.spans.get(`deps.${deps.findIndex(({ id }) => id === JUDGE_MODEL)}`);
    const span = options.get("model") ? options.keySpan("model") : dep;
    if (span) {
      report("judge.model-on-code-judge", span, `${className} is decided by code, so it has no model.`);
    }
    for (const key of MODEL_CHOICE) if (key !== "model") options.forbid(key, "when code decides");
  } else if (options.get("model")) {
    checkSettings(options, reader.expect);
    noteModel(reader, options);
  } else if (!structure.failed) {
    report("judge.no-model", reader.nameSpan, `${className} names no model.`);
  }
  reader.requireMethod("judge", "{ reply }: JudgeInput<YourDto>");

  const value = options.require("reply");
  const reply = value && reader.shapes.alternatives(value, "`reply`");
  if (!reply) structure.failed = true;
  return reader.component({
    kind: "judge",
    ...reader.identity(),
    ...named,
    deps,
    decidedBy,
    reply: reply ?? [],
  });
}

export const JUDGED_OPTIONS = ["judges", "maxRetries"];

/** An agent's `judges` and `maxRetries`. */
export function readJudged(
  reader: ClassReader,
  maxModelCalls: number,
): Pick<AgentPart, "judges" | "maxRetries"> {
  const { options, className } = reader;
  const list = options.get("judges");
  if (!list || (list.kind === "array" && list.items.length === 0)) {
    if (!reader.structure.failed) options.forbid("maxRetries", "without `judges`");
    return {};
  }
  const judges = readListed(reader, "judges", {
    kind: "judge",
    code: "judge.not-a-judge",
    label: "a @Judge",
  });
  const maxRetries = options.integer("maxRetries", 0);
  if (maxRetries !== undefined && maxRetries >= maxModelCalls) {
    reader.report(
      "option.invalid",
      options.keySpan("maxRetries"),
      `${className} may answer ${maxRetries + 1} times, but its \`maxModelCalls\` is ${maxModelCalls}.`,
      { fix: "Lower `maxRetries`, or raise `maxModelCalls`." },
    );
  }
  return { judges, maxRetries: maxRetries ?? DEFAULT_MAX_RETRIES };
}
