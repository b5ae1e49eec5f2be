import { posix } from "node:path";
import ts from "typescript";

/** A file of the examples' project, before it has the imports that it leaves out. */
export interface Module {
  path: string;
  text: string;
}

/** Gives the statement that brings a name into the file at `path`, if it knows the name. */
export type Scope = (name: string, path: string) => string | undefined;

function namesIn(text: string) {
  const file = ts.createSourceFile("module.ts", text, ts.ScriptTarget.Latest, true);
  const names = {
    used: new Set<string>(),
    declared: new Set<string>(),
    exported: new Set<string>(),
    /** Those that are not exported. */
    variables: new Set<string>(),
    imported: new Map<string, string>(),
  };
  const visit = (node: ts.Node) => {
    if (ts.isIdentifier(node)) names.used.add(node.text);
    node.forEachChild(visit);
  };
  visit(file);

  for (const statement of file.statements) {
    if (ts.isImportDeclaration(statement)) {
      const { name, namedBindings } = statement.importClause ?? {};
      const from = statement.moduleSpecifier.getText();
      if (name) names.imported.set(name.text, `import ${name.text} from ${from};`);
      for (const element of namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : []) {
        names.imported.set(element.name.text, `import { ${element.getText()} } from ${from};`);
      }
    } else if (ts.isExportDeclaration(statement)) {
      const clause = statement.exportClause;
      for (const { name } of clause && ts.isNamedExports(clause) ? clause.elements : [])
        names.exported.add(name.text);
    } else {
      const isVariable = ts.isVariableStatement(statement);
      for (const declaration of isVariable ? statement.declarationList.declarations : [statement]) {
        const name = ts.getNameOfDeclaration(declaration as ts.Declaration);
        if (!name || !ts.isIdentifier(name)) continue;
        names.declared.add(name.text);
        const isExported =
          ts.getCombinedModifierFlags(declaration as ts.Declaration) & ts.ModifierFlags.Export;
        if (isExported) names.exported.add(name.text);
        else if (isVariable) names.variables.add(name.text);
      }
    }
  }
  return names;
}

/** What a module exports, and its variables. */
export function exportsOf(module: Module): Scope {
  const { exported, variables } = namesIn(module.text);
  return (name, path) => {
    if (!exported.has(name) && !variables.has(name)) return undefined;
    const relative = posix.relative(posix.dirname(path), module.path).replace(/\.ts$/, ".js");
    return `import { ${name} } from "./${relative}";`;
  };
}

export function importsOf(module: Module): Scope {
  const { imported } = namesIn(module.text);
  return (name) => imported.get(name);
}

export function entryScope(specifier: string, declarations: string): Scope {
  const { exported } = namesIn(declarations);
  return (name) => (exported.has(name) ? `import { ${name} } from "${specifier}";` : undefined);
}

/** The module's text, with an import on its first line for each name that it lacks, from the first scope that has it. */
export function completed({ path, text }: Module, scopes: Scope[]) {
  const { used, declared, imported, variables } = namesIn(text);
  const imports = [...used]
    .filter((name) => !declared.has(name) && !imported.has(name))
    .flatMap((name) => scopes.map((scope) => scope(name, path)).find(Boolean) ?? []);
  return `${imports.join(" ")}\n${text}\nexport { ${[...variables].join(", ")} };\n`;
}
