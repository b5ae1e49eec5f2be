import {
  type AgentPart,
  type ComponentId,
  jsonSchemaOf,
  type RagPart,
  type RagUse,
  SEARCH_QUERY,
  SEARCH_RESULTS,
  searchToolName,
} from "@agboss/core";
import { toolSchemas } from "../../emit/tool-schemas.js";
import type { Component } from "../../model/component.js";
import { NODE_NAME } from "../../model/places.js";
import type { Span } from "../../model/span.js";
import type { Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkSettings } from "../settings.js";
import { checkToolName } from "./tool.js";

export function readRag(context: ReadContext, decorated: Decorated): Component<RagPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "topK", "timeout", "deps"],
  });
  const { options, expect } = reader;
  checkSettings(options, expect);
  reader.requireMethod("retrieve", "query, { topK, signal }");
  const name = reader.text("name") ?? reader.className;
  if (!NODE_NAME.test(name)) {
    const message = `${JSON.stringify(name)} cannot be a knowledge base's name.`;
    reader.report("name.invalid", reader.spanOf("name"), message);
  }
  const description = reader.text("description") ?? "";
  const topK = options.require("topK") && options.integer("topK", 1);
  const common = { ...reader.identity(), description, deps: readDeps(reader) };
  return reader.component({
    kind: "rag",
    ...common,
    name,
    topK: topK ?? 1,
    tool: {
      kind: "tool",
      ...common,
      name: searchToolName(name),
      input: SEARCH_QUERY.id,
      output: SEARCH_RESULTS.id,
      ...toolSchemas(jsonSchemaOf(SEARCH_QUERY.id, () => SEARCH_QUERY)),
    },
  });
}

/** An agent's `rag`. `tools` are its own, whose names a search tool cannot have. */
export function readRagUses(reader: ClassReader, tools: readonly ComponentId[]): Pick<AgentPart, "rag"> {
  const items = reader.options.list("rag");
  if (items.length === 0) return {};
  const { context, report } = reader;
  const toolNames = new Set(
    tools
      .flatMap((id) => context.symbols.symbolOf(id) ?? [])
      .map((symbol) => context.acquaintance(context.symbols.classRef(symbol))?.name),
  );
  const rag: RagUse[] = [];
  for (const { use, mode, name, span } of items.flatMap((item) => readUse(reader, item) ?? [])) {
    if (rag.some((one) => one.use === use && one.mode === mode)) {
      report("rag.duplicate-use", span, `This agent already uses "${name}" in that mode.`);
      continue;
    }
    rag.push({ use, mode });
    // A name that is no name at all has been reported where it is declared.
    if (mode !== "tool" || !NODE_NAME.test(name)) continue;
    const tool = searchToolName(name);
    const fix = "Rename the knowledge base: its tool is named after it.";
    checkToolName(tool, span, (code, at, message) => report(code, at, message, { fix }));
    if (toolNames.has(tool)) {
      report("tool.duplicate-name", span, `This agent already has a tool named "${tool}".`, { fix });
    }
    toolNames.add(tool);
  }
  return { rag };
}

function readUse(
  { expect, context, report }: ClassReader,
  item: Value,
): (RagUse & { name: string; span: Span }) | undefined {
  if (item.kind !== "object") {
    return expect.wrong(item, "An entry of `rag`", "an object such as { use: FaqRag, mode: RagMode.Tool }");
  }
  const entry = expect.options(item, item.span, { subject: "An entry of `rag`", known: ["use", "mode"] });
  const value = entry.require("use");
  const mode = entry.require("mode") && entry.oneOf("mode", ["tool", "context"]);
  const ref = value && expect.class(value, "`use`")?.ref;
  if (!ref) return undefined;
  const base = context.acquaintance(ref);
  if (base?.kind === "rag") return mode && { use: ref.id, mode, name: base.name, span: value.span };
  report("rag.not-a-rag", value.span, `${ref.name} is in \`rag\`, but is not a @Rag.`);
  return undefined;
}
