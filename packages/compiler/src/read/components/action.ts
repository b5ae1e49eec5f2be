import type { ActionPart } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkHandlerInput } from "../handler-input.js";
import { checkSettings } from "../settings.js";
import { readUndo, UNDO_OPTIONS } from "../undo.js";

export function readAction(context: ReadContext, decorated: Decorated): Component<ActionPart> {
  const isTyped = decorated.decorator.name === "Action";
  const reader = new ClassReader(context, decorated, {
    known: [
      ...["name", "description", "deps", "maxVisits", ...(isTyped ? ["input", "output"] : [])],
      ...["timeout", "retry", ...UNDO_OPTIONS, "compensateWith"],
    ],
  });
  checkSettings(reader.options, reader.expect);
  reader.requireMethod("execute", isTyped ? `input: InputOf<${reader.className}>` : "state, ctx");
  const deps = readDeps(reader);
  const input = isTyped ? (reader.input() ?? []) : undefined;
  if (input) checkHandlerInput(reader, "execute", input);
  return reader.component({
    kind: "action",
    ...reader.identity(),
    ...reader.named(),
    deps,
    ...(input && { input }),
    output: isTyped ? reader.output() : [],
    ...reader.maxVisits(),
    ...readUndo(reader, ["compensate", "compensateWith"]),
  });
}
