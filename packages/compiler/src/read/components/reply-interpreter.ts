import type { ReplyInterpreterPart } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { PromptReader } from "../prompts.js";
import { MODEL_DECISION_OPTIONS, readDecidedBy } from "./router.js";
import { checkSuffix } from "./suffix.js";

export function readReplyInterpreter(
  context: ReadContext,
  decorated: Decorated,
): Component<ReplyInterpreterPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "decidedBy", "deps", ...MODEL_DECISION_OPTIONS],
  });
  const { className, options, structure } = reader;
  const named = reader.named();
  checkSuffix(reader, named.name, "reply-interpreter");
  const base = reader.ancestorOfKind("replyInterpreter");
  if (base) {
    reader.report(
      "component.extends-node",
      reader.nameSpan,
      `${className} extends the reply interpreter ${base.name}.`,
    );
  }

  const decidedBy = readDecidedBy(reader, MODEL_DECISION_OPTIONS, "interpret");
  if (decidedBy === "code") {
    reader.requireMethod("interpret", `{ ask, reply }: ReplyInterpreterInput<${className}>`);
  } else if (reader.method("interpret")) {
    reader.forbidMethod("interpret", "while a model decides", "Add `decidedBy: DecidedBy.Code`.");
  } else if (!options.get("model") && !structure.failed) {
    reader.report("model.missing", reader.nameSpan, `${className} decides by a model, but names none.`, {
      fix: "Set `model` on it. A role serves any workflow, so no workflow's `defaults` apply.",
    });
  }
  return reader.component({
    kind: "replyInterpreter",
    ...reader.identity(),
    ...named,
    deps: decidedBy === "code" ? readDeps(reader) : [],
    decidedBy,
    prompt: decidedBy === "model" ? (new PromptReader(reader).read(options) ?? "") : "",
  });
}
