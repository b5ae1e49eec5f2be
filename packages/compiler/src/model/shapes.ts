import { builtInId, type InputField, type Shape } from "@agboss/core";
import { compareText } from "./component.js";
import type { Expect } from "./expect.js";
import { type ClassRef, isCall, type Value, type ValueOf } from "./value.js";

export function shapeOf({ id, name }: Pick<ClassRef, "id" | "name">, list = false): Shape {
  return { dto: id, label: list ? `listOf(${name})` : name, list };
}

function standard(name: string): Shape {
  return shapeOf({ id: builtInId(name), name });
}

export const START_TEXT = standard("WorkflowStartTextDto");
export const FINISH_TEXT = standard("WorkflowFinishTextDto");
export const PLAIN_TEXT = standard("PlainTextDto");
export const STEP_FAILURE = standard("StepFailureDto");

export function dtoNameOf({ label, list }: Shape): string {
  return list ? label.slice("listOf(".length, -1) : label;
}

export function listShapeOf(shape: Shape): Shape {
  return shapeOf({ id: shape.dto, name: dtoNameOf(shape) }, true);
}

export function itemShapeOf(shape: Shape): Shape {
  return shapeOf({ id: shape.dto, name: dtoNameOf(shape) });
}

export function sameShape(a: Shape, b: Shape): boolean {
  return a.dto === b.dto && a.list === b.list;
}

/** Alternatives as users write them, in an order that does not depend on how they did. */
export function labelOf(shapes: readonly Shape[]): string {
  if (shapes.length === 1 && shapes[0]) return shapes[0].label;
  const labels = shapes.map(({ label }) => label).sort(compareText);
  return `oneOf(${labels.join(", ")})`;
}

/** Reads `XDto`, `listOf`, `oneOf`, `optional` and `historyOf`. */
export class ShapeReader {
  constructor(
    private readonly expect: Expect,
    /** Checks that the class is a DTO, and reports it if not. */
    private readonly isDto: (value: ValueOf<"class">) => boolean,
  ) {}

  dto(value: Value, what: string, expected = "a DTO class"): Shape | undefined {
    if (value.kind !== "class") return this.expect.wrong(value, what, expected, "dto.not-a-dto");
    return this.isDto(value) ? shapeOf(value.ref) : undefined;
  }

  /** A DTO or a list of them. */
  single(value: Value, what: string, expected = "a DTO class or listOf(…)"): Shape | undefined {
    if (!isCall(value, "listOf")) return this.dto(value, what, expected);
    const item = this.argumentOf(value);
    const shape = item && this.dto(item, "The argument of listOf");
    return shape && listShapeOf(shape);
  }

  alternatives(value: Value, what: string): Shape[] | undefined {
    if (!isCall(value, "oneOf")) {
      const shape = this.single(value, what, "a DTO class, listOf(…) or oneOf(…)");
      return shape && [shape];
    }
    const shapes: Shape[] = [];
    for (const alternative of value.args) {
      const shape = this.single(alternative, "An alternative of oneOf");
      if (!shape) return undefined;
      if (shapes.some((other) => sameShape(other, shape))) {
        this.expect.report("option.invalid", alternative.span, `oneOf lists ${shape.label} twice.`, {
          fix: "List each alternative once.",
        });
        return undefined;
      }
      shapes.push(shape);
    }
    if (shapes.length >= 2) return shapes.sort((a, b) => compareText(a.label, b.label));
    this.expect.report("option.invalid", value.whole, "oneOf takes two or more alternatives.");
    return undefined;
  }

  field(name: string, value: Value): InputField | undefined {
    const what = `The input field \`${name}\``;
    if (isCall(value, "optional")) {
      const inner = this.argumentOf(value);
      const field = inner && this.field(name, inner);
      return field && { ...field, optional: true };
    }
    if (isCall(value, "historyOf")) {
      const inner = this.argumentOf(value);
      const shape = inner && this.single(inner, "The argument of historyOf");
      const options = this.expect.options(value.args[1], value.span, {
        subject: "historyOf",
        known: ["limit"],
      });
      const history = options.require("limit") && options.integer("limit", 1);
      return shape && history !== undefined ? { name, shapes: [shape], history } : undefined;
    }
    const shapes = this.alternatives(value, what);
    if (shapes && shapes.length > 1 && shapes.some(({ list }) => list)) {
      return this.expect.wrong(value, what, "a oneOf of DTO classes, without lists");
    }
    return shapes && { name, shapes };
  }

  private argumentOf(call: ValueOf<"call">): Value | undefined {
    if (!call.args[0]) this.expect.report("option.missing", call.whole, `${call.name} takes a DTO class.`);
    return call.args[0];
  }
}
