import {
  type AgentPart,
  type AnswerTool,
  type ComponentId,
  type DtoPart,
  jsonSchemaOf,
  listSchemaOf,
  MODEL_CHOICE,
  type Shape,
} from "@agboss/core";
import { kebabCase } from "../../diagnostics/wording.js";
import { hashOf } from "../../emit/hash.js";
import { toolSchemas } from "../../emit/tool-schemas.js";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { AGENT_MEMORY_OPTIONS, readAgentMemory } from "../memory.js";
import { PROMPT_OPTIONS, PromptReader } from "../prompts.js";
import { checkSettings, noteModel } from "../settings.js";
import { hasUnbuiltDecorator } from "../unbuilt-imports.js";
import { readUndo, UNDO_OPTIONS } from "../undo.js";
import { GUARDED_OPTIONS, readGuarded } from "./guardrail.js";
import { JUDGED_OPTIONS, readJudged } from "./judge.js";
import { PII_OPTIONS, readPolicyLists } from "./pii-policy.js";
import { readRagUses } from "./rag.js";
import { ANSWER_PREFIX, checkToolName, MAX_TOOL_NAME } from "./tool.js";

const DEFAULT_MAX_MODEL_CALLS = 12;

export function readAgent(context: ReadContext, decorated: Decorated): Component<AgentPart> {
  const reader = new ClassReader(context, decorated, {
    known: [
      ...[
        "name",
        "description",
        "input",
        "output",
        "tools",
        "rag",
        "promptVariables",
        ...PROMPT_OPTIONS,
        ...MODEL_CHOICE,
        ...PII_OPTIONS,
      ],
      ...["maxVisits", "maxToolCalls", "maxModelCalls", ...AGENT_MEMORY_OPTIONS, ...UNDO_OPTIONS],
      ...[...JUDGED_OPTIONS, ...GUARDED_OPTIONS],
    ],
    dynamicCode: "agent.dynamic-options",
  });
  const { options } = reader;
  const named = reader.named();
  options.require("model");
  noteModel(reader, options);
  checkSettings(options, reader.expect);

  const prompts = new PromptReader(reader);
  const prompt = prompts.read(options);
  if (prompt === "" && !reader.structure.failed) {
    const span = options.get("prompt")?.span ?? options.get("promptUrls")?.span ?? decorated.decorator.span;
    reader.report("prompt.empty", span, `${reader.className} has no instructions.`);
  }
  if (prompts.itemSpan) reader.spans.set("item", prompts.itemSpan);

  const maxModelCalls = options.integer("maxModelCalls", 1) ?? DEFAULT_MAX_MODEL_CALLS;
  const input = reader.input();
  const tools = readTools(reader);
  return reader.component({
    kind: "agent",
    ...reader.identity(),
    ...named,
    deps: [],
    prompt: prompt ?? "",
    promptHash: hashOf(prompt ?? ""),
    ...(prompts.itemSpan && { readsItem: true }),
    ...(input && { input }),
    answers: answerTools(reader.output(), (id) => context.components.ofKind(id, "dto")?.part),
    ...readRagUses(reader, tools),
    tools,
    ...reader.maxVisits(),
    ...readPolicyLists(reader),
    maxModelCalls,
    ...readJudged(reader, maxModelCalls),
    ...readGuarded(reader),
    ...readAgentMemory(reader),
    ...readUndo(reader, ["compensate"]),
  });
}

function answerTools(
  shapes: readonly Shape[],
  partOf: (id: ComponentId) => DtoPart | undefined,
): AnswerTool[] {
  const taken = new Set<string>();
  return shapes.map((shape) => {
    // A class name may be longer than a tool's, or in a script that tool names cannot hold.
    const base = `${ANSWER_PREFIX}${kebabCase(shape.label) || "dto"}`.slice(0, MAX_TOOL_NAME - 4);
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
    taken.add(name);
    return { name, shape, ...toolSchemas((shape.list ? listSchemaOf : jsonSchemaOf)(shape.dto, partOf)) };
  });
}

function readTools({ options, expect, context, report }: ClassReader): ComponentId[] {
  const tools = new Map<string, ComponentId>();
  for (const item of options.list("tools")) {
    const ref = expect.class(item, "An entry of `tools`")?.ref;
    if (!ref) continue;
    const tool = context.acquaintance(ref);
    if (!tool && hasUnbuiltDecorator(ref, context.symbols)) continue;
    if (tool?.kind !== "tool" && tool?.kind !== "pause") {
      report(
        "component.wrong-kind",
        item.span,
        `${ref.name} is in \`tools\`, but is not a @Tool or a @WorkflowPause.`,
      );
    } else if (tools.has(tool.name)) {
      report("tool.duplicate-name", item.span, `This agent already has a tool named "${tool.name}".`);
    } else {
      tools.set(tool.name, ref.id);
    }
    // A pause follows the rules for tools only in this use.
    if (tool?.kind !== "pause") continue;
    checkToolName(tool.name, item.span, report);
    if (tool.description.trim() === "") {
      report("option.missing", item.span, `${ref.name} is a tool here, so it needs a \`description\`.`, {
        fix: "Add a `description` to the pause that tells the model when to ask.",
      });
    }
  }
  return [...tools.values()];
}
