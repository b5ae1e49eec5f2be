import ts from "typescript";
import type { ClassRef } from "../../model/value.js";
import type { ClassReader } from "../class-reader.js";
import { spanOfNode } from "../symbols.js";

/** The class that says which fields every environment has. */
export interface Contract {
  readonly name: string;
  readonly fields: ReadonlyMap<string, { readonly type: ts.Type; readonly isRequired: boolean }>;
}

export function readContract({ id, name }: ClassRef, { context, report }: ClassReader): Contract {
  const { checker, symbols } = context;
  const symbol = symbols.symbolOf(id);
  const members = symbol ? checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)) : [];
  const fields = members.map((member) => {
    const declaration = member.valueDeclaration;
    const isBare = !declaration || (ts.isPropertyDeclaration(declaration) && !declaration.initializer);
    if (!isBare) {
      const what = ts.isPropertyDeclaration(declaration) ? "has a value" : "is not a plain field";
      report(
        "environment.contract-value",
        spanOfNode(ts.getNameOfDeclaration(declaration) ?? declaration),
        `${name}.${member.name} ${what}, but an environment's class is never instantiated.`,
      );
    }
    const isRequired = isBare && !(member.flags & ts.SymbolFlags.Optional);
    return [member.name, { type: checker.getTypeOfSymbol(member), isRequired }] as const;
  });
  return { name, fields: new Map(fields) };
}
