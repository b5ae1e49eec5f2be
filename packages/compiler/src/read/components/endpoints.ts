import type { FinishPart, InputField, StartInput, StartPart } from "@agboss/core";
import type { Component } from "../../model/component.js";
import { FINISH_TEXT, START_TEXT } from "../../model/shapes.js";
import { extentOf, type Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { readDeps } from "../deps.js";
import { checkHandlerInput } from "../handler-input.js";

export function readStart(context: ReadContext, decorated: Decorated): Component<StartPart> {
  const reader = new ClassReader(context, decorated, { known: ["name", "description", "input"] });
  const named = reader.named();
  const value = reader.options.require("input");
  if (!value) reader.structure.failed = true;
  const input = value ? startInputs(reader, value) : [];
  return reader.component({ kind: "start", ...reader.identity(), ...named, deps: [], input });
}

function startInputs(reader: ClassReader, value: Value): StartInput[] {
  const read = (one: Value, what: string): StartInput[] => {
    const shape = reader.shapes.single(one, what);
    const isText = one.kind === "class" && [one.ref.id, ...one.ref.ancestors].includes(START_TEXT.dto);
    return shape ? [{ shape, ...(isText && { isText }) }] : [];
  };
  if (value.kind !== "object") return read(value, "A start's `input`");

  const earlier: InputField[] = [];
  return [...value.properties].flatMap(([name, property]) =>
    read(property.value, `The input field \`${name}\``).flatMap((input) => {
      const field = { name, shapes: [input.shape] };
      if (!reader.isDistinct(field, earlier, extentOf(property.value))) return [];
      earlier.push(field);
      return [{ field: name, ...input }];
    }),
  );
}

export function readFinish(context: ReadContext, decorated: Decorated): Component<FinishPart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "description", "input", "output", "deps"],
  });
  const named = reader.named();
  const value = reader.options.require("output");
  const output = value && reader.shapes.single(value, "A finish's `output`");
  if (value) reader.spans.set("output", extentOf(value));
  if (!output) reader.structure.failed = true;

  const input = reader.input();
  if (input) {
    reader.requireMethod("finish", `input: InputOf<${reader.className}>`);
    checkHandlerInput(reader, "finish", input);
  } else {
    reader.forbidMethod("finish", "without `input`", "Declare the fields that it reads in `input`.");
    if (!reader.method("finish")) reader.options.forbid("deps", "on a finish without `input`");
  }
  return reader.component({
    kind: "finish",
    ...reader.identity(),
    ...named,
    deps: input ? readDeps(reader) : [],
    ...(input && { input }),
    output: output ?? FINISH_TEXT,
  });
}
