import { type CompactionPart, MODEL_CHOICE } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { checkCount } from "../memory.js";
import { PROMPT_OPTIONS, PromptReader } from "../prompts.js";
import { checkSettings, noteModel } from "../settings.js";
import { checkSuffix } from "./suffix.js";

const COUNTS = ["turnsBetweenCompactions", "summaryQueueLength", "summaryMaxTokens"];
const SETTINGS = [
  ...MODEL_CHOICE.filter((key) => key !== "maxTokens"),
  ...PROMPT_OPTIONS,
  "promptVariables",
  ...COUNTS,
];

const UNUSED = {
  summaryQueue: { keys: [], why: "" },
  singleSummary: { keys: ["summaryQueueLength"], why: "CompactionStrategy.SingleSummary keeps one summary" },
  none: { keys: SETTINGS, why: "CompactionStrategy.None writes no summary" },
};

export function readCompaction(context: ReadContext, decorated: Decorated): Component<CompactionPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "strategy", ...SETTINGS],
  });
  const { options } = reader;
  const named = reader.named();
  checkSuffix(reader, named.name, "compaction");
  options.require("strategy");
  const strategy = options.oneOf("strategy", ["summaryQueue", "singleSummary", "none"]);

  const unused = strategy && UNUSED[strategy];
  for (const key of unused?.keys.filter((one) => options.get(one)) ?? []) {
    reader.report(
      "compaction.invalid-setting",
      options.keySpan(key),
      `${unused?.why ?? ""}, so it takes no \`${key}\`.`,
      { fix: `Remove \`${key}\`.` },
    );
  }
  const summarises = strategy !== undefined && strategy !== "none";
  if (summarises) {
    options.require("model");
    noteModel(reader, options);
    checkSettings(options, reader.expect);
    for (const key of COUNTS) {
      checkCount(reader, key, 1, "a whole number, 1 or more", "compaction.invalid-setting");
    }
  }
  return reader.component({
    kind: "compaction",
    ...reader.identity(),
    ...named,
    deps: [],
    strategy: strategy ?? "none",
    prompt: (summarises ? new PromptReader(reader).read(options) : undefined) ?? "",
  });
}
