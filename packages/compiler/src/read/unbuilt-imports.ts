import ts from "typescript";
import type { Report } from "../diagnostics/finding.js";
import type { ClassRef } from "../model/value.js";
import { spanOfNode, type Symbols } from "./symbols.js";

const OURS = /^agboss(\/|$)/;

/** The features that are planned, each with the names that belong to it. */
const FEATURES: Readonly<Record<string, RegExp>> = {
  "saga strategies": /SagaStrategy$/,
  "hooks for outdated values": /^(OnValuesOutdated|ValuesOutdatedEvent)$/,
};

/** Names that agboss will not have, each with what does its job. */
const REPLACED: ReadonlyMap<string, string> = new Map([
  ["McpExpose", "Remove it, and list the starts to serve in `createMcpService(app, { starts })`."],
]);

/** Reports imports of what agboss does not have yet, which would otherwise look like a broken install. */
export function checkUnbuiltImports(file: ts.SourceFile, symbols: Symbols, report: Report): void {
  const fix = "Remove the import, and what uses it.";
  for (const statement of file.statements) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    const specifier = statement.moduleSpecifier;
    if (!specifier || !ts.isStringLiteral(specifier) || !OURS.test(specifier.text)) continue;
    // Where agboss itself is not found, the install is at fault.
    if (!symbols.resolve(specifier)) continue;
    const bindings = ts.isImportDeclaration(statement)
      ? statement.importClause?.namedBindings
      : statement.exportClause;
    for (const element of bindings && "elements" in bindings ? bindings.elements : []) {
      const name = element.propertyName ?? element.name;
      const instead = REPLACED.get(name.text);
      if (instead) {
        report("option.not-built", spanOfNode(name), `agboss has no \`${name.text}\`.`, { fix: instead });
      }
      const [feature] = Object.entries(FEATURES).find(([, names]) => names.test(name.text)) ?? [];
      if (!feature || symbols.resolve(element.name)) continue;
      const message = `\`${name.text}\` belongs to ${feature}, which are not supported yet.`;
      report("option.not-built", spanOfNode(name), message, { fix });
    }
  }
}

/** Whether the class has a decorator that is imported from agboss in vain, so that its kind is unknown. */
export function hasUnbuiltDecorator(ref: ClassRef, symbols: Symbols): boolean {
  const declaration = symbols.declarationOf(ref.id);
  return ((declaration && ts.getDecorators(declaration)) ?? []).some(({ expression }) => {
    const callee = ts.isCallExpression(expression) ? expression.expression : expression;
    const [binding] = symbols.checker.getSymbolAtLocation(callee)?.declarations ?? [];
    const specifier = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
    return (
      !!specifier && ts.isStringLiteral(specifier) && OURS.test(specifier.text) && !symbols.resolve(callee)
    );
  });
}
