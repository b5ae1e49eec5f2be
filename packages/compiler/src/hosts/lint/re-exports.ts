import { resolve } from "node:path";
import ts from "typescript";
import { projectOf, realPathOf } from "./projects.js";

const ENTRY = /^agboss($|\/)/;

/**
 * The name that agboss exports a value under, given the module that `file` imports it from and the names that
 * lead to it there. It follows the project's re-exports by their syntax, so nothing is compiled, and an entry
 * need not be installed.
 */
export function agbossNameOf(file: string, specifier: string, names: readonly string[]): string | undefined {
  return follow(realPathOf(resolve(file)), specifier, names, new Set());
}

function follow(
  from: string,
  specifier: string,
  names: readonly string[],
  seen: Set<string>,
): string | undefined {
  const [name, ...rest] = names;
  if (ENTRY.test(specifier)) return rest.length === 0 ? name : undefined;
  const options = projectOf(from)?.config.options ?? { moduleResolution: ts.ModuleResolutionKind.Bundler };
  const path = ts.resolveModuleName(specifier, from, options, ts.sys).resolvedModule?.resolvedFileName;
  if (name === undefined || path === undefined || path.includes("/node_modules/")) return undefined;
  if (seen.has(`${path}#${name}`)) return undefined;
  seen.add(`${path}#${name}`);

  const { statements } = ts.createSourceFile(path, ts.sys.readFile(path) ?? "", ts.ScriptTarget.Latest);
  const next = (module: ts.Expression, inner: readonly string[]): string | undefined =>
    ts.isStringLiteral(module) ? follow(path, module.text, inner, seen) : undefined;
  const imported = (local: string): string | undefined => {
    for (const { importClause, moduleSpecifier } of statements.filter(ts.isImportDeclaration)) {
      const inner = namesBehind(importClause?.namedBindings, local);
      if (inner) return next(moduleSpecifier, [...inner, ...rest]);
    }
    return undefined;
  };

  const exports = statements.filter(ts.isExportDeclaration);
  for (const { exportClause, moduleSpecifier } of exports) {
    const inner = namesBehind(exportClause, name);
    if (inner) {
      return moduleSpecifier ? next(moduleSpecifier, [...inner, ...rest]) : imported(inner[0] ?? name);
    }
  }
  // The module's own declaration hides one that `export *` brings.
  if (statements.some((statement) => declares(statement, name))) return undefined;
  return exports
    .map(({ exportClause, moduleSpecifier }) =>
      !exportClause && moduleSpecifier ? next(moduleSpecifier, names) : undefined,
    )
    .find((found) => found !== undefined);
}

/** What a name in an import or export list stands for: one name, or none for a whole module. */
function namesBehind(
  list: ts.NamedImportBindings | ts.NamedExportBindings | undefined,
  name: string,
): string[] | undefined {
  if (!list) return undefined;
  if (ts.isNamespaceImport(list) || ts.isNamespaceExport(list)) {
    return list.name.text === name ? [] : undefined;
  }
  const element = [...list.elements].find((one) => one.name.text === name);
  return element && [(element.propertyName ?? element.name).text];
}

function declares(statement: ts.Statement, name: string): boolean {
  if (ts.isFunctionDeclaration(statement)) return statement.name?.text === name;
  const variables = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  return variables.some((one) => ts.isIdentifier(one.name) && one.name.text === name);
}
