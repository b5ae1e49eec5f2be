import ts from "typescript";
import type { Source } from "../source.js";
import type { ReadField } from "./field.js";

interface Disagreement {
  readonly message: string;
  readonly fix: string;
}

/** Compares a field's declared type with its decorator. Reports at the decorator, as `tsc` does. */
export function typeAgreementCheck({ checker, steps }: Source): (read: ReadField) => void {
  // The checker is slow to work out a decorator's type, and a DTO is read again with the first class that names it.
  const agrees = steps.fact<boolean>("type agreement");
  return (read) => {
    const { node, span } = read.written.applied;
    const find = (): Disagreement | undefined => ofValue(read, checker) ?? ofPresence(read, checker);
    const found = agrees(node, () => !find()) ? undefined : find();
    if (found) read.expect.report("dto.field-type-mismatch", span, found.message, { fix: found.fix });
  };
}

/** The bounds come from the decorator's own `FieldDecorator<Narrow, Wide>`, so this agrees with `tsc`. */
function ofValue(
  { field, written: { node, call, applied } }: ReadField,
  checker: ts.TypeChecker,
): Disagreement | undefined {
  const decorator = checker.getTypeAtLocation(call);
  const isReference =
    decorator.flags & ts.TypeFlags.Object &&
    (decorator as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
  const [narrow, wide] = isReference ? checker.getTypeArguments(decorator as ts.TypeReference) : [];
  if (!narrow || !wide) return undefined;

  const declared = checker.getTypeAtLocation(node);
  const value = checker.getNonNullableType(declared);
  if (checker.isTypeAssignableTo(value, wide) && checker.isTypeAssignableTo(narrow, declared)) {
    return undefined;
  }
  const expected = checker.typeToString(narrow);
  const isWidened = field.type.kind === "oneOf" && /^(string|number)$/.test(expected);
  return {
    message: `@${applied.name} validates \`${expected}\`, but \`${field.name}\` is declared as \`${node.type?.getText().replace(/\s+/g, " ") ?? checker.typeToString(declared)}\`.`,
    fix: isWidened
      ? "Declare the list of values `as const`."
      : `Declare the field as \`${expected}\`, or change the decorator.`,
  };
}

function ofPresence(
  { field: { name, optional, nullable, default: fallback }, written: { node } }: ReadField,
  checker: ts.TypeChecker,
): Disagreement | undefined {
  if (optional && !node.questionToken) {
    return {
      message: `\`${name}\` has \`optional: true\`, but is declared as always present.`,
      fix: `Declare it as \`${name}?:\`, or remove \`optional\`.`,
    };
  }
  if (!optional && node.questionToken) {
    return fallback === undefined
      ? {
          message: `\`${name}\` is declared with \`?\`, but its decorator requires it.`,
          fix: `Add \`optional: true\`, or declare it as \`${name}!:\`.`,
        }
      : {
          message: `\`${name}\` is declared with \`?\`, but its default makes it always present.`,
          fix: `Declare it as \`${name}!:\`.`,
        };
  }

  const declared = checker.getTypeAtLocation(node);
  const hasNullChecks = !checker.isTypeAssignableTo(checker.getNullType(), checker.getStringType());
  if (!hasNullChecks || declared.flags & ts.TypeFlags.Any) return undefined;
  const takesNull = checker.isTypeAssignableTo(checker.getNullType(), declared);
  if (nullable && !takesNull) {
    return {
      message: `\`${name}\` has \`nullable: true\`, but its type has no \`null\`.`,
      fix: "Add `| null` to the type, or remove `nullable`.",
    };
  }
  if (!nullable && takesNull) {
    return {
      message: `The type of \`${name}\` has \`null\`, but its decorator refuses it.`,
      fix: "Add `nullable: true`, or remove `| null` from the type.",
    };
  }
  if (!optional && checker.isTypeAssignableTo(checker.getUndefinedType(), declared)) {
    return {
      message: `The type of \`${name}\` has \`undefined\`, but its decorator requires a value.`,
      fix: `Declare it as \`${name}?:\` with \`optional: true\`, or remove \`| undefined\`.`,
    };
  }
  return undefined;
}
