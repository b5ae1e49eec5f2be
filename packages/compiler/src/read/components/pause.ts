import { jsonSchemaOf, type PausePart } from "@agboss/core";
import { toolSchemas } from "../../emit/tool-schemas.js";
import type { Component } from "../../model/component.js";
import { FINISH_TEXT } from "../../model/shapes.js";
import { extentOf } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { checkSettings } from "../settings.js";

export function readPause(context: ReadContext, decorated: Decorated): Component<PausePart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "input", "output", "maxVisits", "expiresAfter"],
  });
  const named = reader.named();
  checkSettings(reader.options, reader.expect);
  const [input, output] = ["input", "output"].map((key) => {
    const value = reader.options.require(key);
    if (value) reader.spans.set(key, extentOf(value));
    else reader.structure.failed = true;
    return value && reader.shapes.dto(value, `A pause's \`${key}\``);
  });
  return reader.component({
    kind: "pause",
    ...reader.identity(),
    ...named,
    deps: [],
    input: input ?? FINISH_TEXT,
    output: output ?? FINISH_TEXT,
    ...toolSchemas(input ? jsonSchemaOf(input.dto, (id) => context.components.ofKind(id, "dto")?.part) : {}),
    ...reader.maxVisits(),
  });
}
