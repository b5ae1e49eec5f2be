import type { EnvironmentPart } from "@agboss/core";
import type ts from "typescript";
import { environmentFileOf, ENVIRONMENTS_FOLDER } from "../project/layout.js";

export interface EnvironmentImports {
  readonly imports: readonly ts.Statement[];
  /** `[["dev", environment_1.environment], …]` */
  readonly list: ts.Expression;
}

/** Plain imports from the application's file, which a bundler follows, so that built code scans no folder. */
export function importEnvironments(
  environments: readonly EnvironmentPart[],
  factory: ts.NodeFactory,
): EnvironmentImports {
  const each = environments.map(({ name, file }) => {
    const module = factory.createUniqueName("environment");
    const path = `./${ENVIRONMENTS_FOLDER}/${environmentFileOf(file)?.emitted ?? file}`;
    const clause = factory.createImportClause(undefined, undefined, factory.createNamespaceImport(module));
    return {
      statement: factory.createImportDeclaration(undefined, clause, factory.createStringLiteral(path)),
      entry: factory.createArrayLiteralExpression([
        factory.createStringLiteral(name),
        factory.createPropertyAccessExpression(module, "environment"),
      ]),
    };
  });
  return {
    imports: each.map(({ statement }) => statement),
    list: factory.createArrayLiteralExpression(each.map(({ entry }) => entry)),
  };
}
