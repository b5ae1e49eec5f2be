import type { InputField, Shape } from "@agboss/core";
import { api, type Use } from "../source/imports.js";
import type { Survey } from "../survey.js";

/** One shape, or the alternatives of a `oneOf`, as source. */
export function shapeCode(shapes: readonly Shape[], survey: Survey, use: Use): string {
  const codes = shapes.map(({ dto, list }) => {
    const name = use(survey.exportOf(dto));
    return list ? `${use(api("listOf"))}(${name})` : name;
  });
  return codes.length > 1 ? `${use(api("oneOf"))}(${codes.join(", ")})` : codes.join("");
}

/** An `input` option. Of a field with history it reads the current value. */
export function inputCode(fields: readonly InputField[], survey: Survey, use: Use): string | undefined {
  const entries = fields.map(({ name, shapes, optional }) => {
    const code = shapeCode(shapes, survey, use);
    const key = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) ? name : JSON.stringify(name);
    return `${key}: ${optional ? `${use(api("optional"))}(${code})` : code}`;
  });
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : undefined;
}

/** A field that reads the shape: `orderOutcome` for `OrderOutcomeDto`. */
export function fieldFor(shape: Shape): InputField {
  const noun = shape.label.replace(/^listOf\(|\)$/g, "").replace(/Dto$/, "");
  const field =
    { WorkflowStartText: "message", WorkflowFinishText: "answer" }[noun] ??
    noun.charAt(0).toLowerCase() + noun.slice(1);
  return { name: `${field || "value"}${shape.list ? "List" : ""}`, shapes: [shape] };
}
