import { posix } from "node:path";
import ts from "typescript";
import { closest, listed } from "../../diagnostics/wording.js";
import type { ClassReader } from "../class-reader.js";
import { spanOfNode } from "../symbols.js";
import type { Contract } from "./contract.js";
import { isWrapper } from "./reader-calls.js";

/** Holds what a file exports against the contract. It goes by the value, so a cast or a missing type hides nothing. */
export function checkValues(
  declaration: ts.VariableDeclaration,
  { name, fields }: Contract,
  { context: { checker }, report }: ClassReader,
): void {
  let written: ts.Node = declaration.initializer ?? declaration;
  while (isWrapper(written)) written = written.expression;
  const type = checker.getTypeAtLocation(written);
  if (type.flags & ts.TypeFlags.Any) return;

  const absent = new Set([...fields].filter(([, { isRequired }]) => isRequired).map(([key]) => key));
  const given = checker.getPropertiesOfType(type);
  for (const property of given) absent.delete(property.name);
  for (const property of given) {
    const at = property.valueDeclaration;
    const assignment = at && ts.isPropertyAssignment(at) ? at : undefined;
    const span = spanOfNode(assignment?.name ?? declaration.name);
    const field = fields.get(property.name);
    if (!field) {
      const meant = closest(property.name, [...fields.keys()]);
      if (meant) absent.delete(meant);
      report("environment.unknown-field", span, `${name} has no field \`${property.name}\`.`, {
        ...(meant && { fix: `Did you mean \`${meant}\`?` }),
      });
      continue;
    }
    // Without an annotation the property's type is widened, and its initialiser's is not.
    const own = checker.getTypeOfSymbol(property);
    const types = assignment ? [own, checker.getTypeAtLocation(assignment.initializer)] : [own];
    if (types.some((one) => checker.isTypeAssignableTo(one, field.type))) continue;
    // A literal's type would show the value.
    const found = checker.typeToString(checker.getBaseTypeOfLiteralType(own));
    const message = `${name}.${property.name} is \`${checker.typeToString(field.type)}\`, but is given \`${found}\`.`;
    report("environment.type-mismatch", span, message);
  }
  if (absent.size === 0) return;
  const span = spanOfNode(declaration.name);
  const names = listed([...absent].map((key) => `\`${key}\``));
  report("environment.missing-field", span, `${posix.basename(span.file)} lacks ${names} of ${name}.`);
}
