import { posix } from "node:path";
import ts from "typescript";
import type { Edit } from "../../diagnostics/finding.js";
import { type Analysis, sourceFilesOf } from "../../project/analyse.js";
import type { Symbols } from "../../read/symbols.js";

export interface Change {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface QuickFix {
  readonly title: string;
  readonly file: string;
  /** In order, and without overlaps. */
  readonly changes: readonly Change[];
}

/** An edit with the imports that it needs. There is none if something that it names cannot be imported. */
export function quickFixOf({ title, span, text, uses = [] }: Edit, analysis: Analysis): QuickFix | undefined {
  const { program, symbols } = analysis;
  const file = program.getSourceFile(span.file);
  if (!file || !symbols) return undefined;
  const imports = new Imports(file, symbols);
  const localNames = new Map<string, string>();
  for (const id of new Set(uses)) {
    const symbol = symbols.symbolOf(id);
    const local = symbol && imports.nameFor(symbol);
    // The text could not tell two classes of one name apart.
    if (!local || localNames.has(symbols.nameOf(symbol))) return undefined;
    localNames.set(symbols.nameOf(symbol), local);
  }
  const renamed = text.replace(/[\p{ID_Continue}$]+/gu, (word) => localNames.get(word) ?? word);
  const changes = [...imports.changes(), { start: span.start, end: span.end, text: renamed }];
  return { title, file: span.file, changes: changes.sort((a, b) => a.start - b.start || a.end - b.end) };
}

/** Works out what a file must import to use some values, in the style that it already has. */
class Imports {
  private readonly declarations: readonly ts.ImportDeclaration[];
  private readonly added = new Map<string, string[]>();
  private readonly typeOnly = new Set<ts.Node>();

  constructor(
    private readonly file: ts.SourceFile,
    private readonly symbols: Symbols,
  ) {
    this.declarations = file.statements.filter(ts.isImportDeclaration);
  }

  /** What the file can call the value once the changes are made. */
  nameFor(symbol: ts.Symbol): string | undefined {
    const { file, symbols } = this;
    const name = symbols.nameOf(symbol);
    if (symbol.valueDeclaration?.getSourceFile() === file) return name;
    const bound = this.declarations.flatMap(bindingsOf).find((one) => symbols.resolve(one) === symbol);
    if (bound) {
      if (ts.isTypeOnlyImportDeclaration(bound.parent)) this.typeOnly.add(bound.parent);
      return bound.text;
    }
    const origin = this.originOf(symbol);
    if (!origin) return undefined;
    let local = name;
    for (let count = 2; this.isTaken(local); count++) local = `${name}${count}`;
    const binding = origin.name === local ? local : `${origin.name} as ${local}`;
    this.added.set(origin.specifier, [...(this.added.get(origin.specifier) ?? []), binding]);
    return local;
  }

  changes(): Change[] {
    const additions = [...this.added].map(([specifier, bindings]) => this.addition(specifier, bindings));
    return [...this.declarations.flatMap((declaration) => this.asValues(declaration)), ...additions];
  }

  private isTaken(name: string): boolean {
    return !!this.symbols.checker.resolveName(name, this.file, ts.SymbolFlags.All, true);
  }

  /** Takes `type` off the imports that are now used as values, and leaves it on their neighbours. */
  private asValues({ importClause: clause }: ts.ImportDeclaration): Change[] {
    if (!clause) return [];
    const named = clause.namedBindings;
    const elements = named && ts.isNamedImports(named) ? [...named.elements] : [];
    const withoutType = (node: ts.Node, next: ts.Node | undefined): Change => ({
      start: node.getStart(),
      end: (next ?? node).getStart(),
      text: "",
    });
    const wanted = elements.filter((one) => this.typeOnly.has(one));
    if (clause.phaseModifier !== ts.SyntaxKind.TypeKeyword) {
      return wanted.map((one) => withoutType(one, one.propertyName ?? one.name));
    }
    if (wanted.length === 0 && !this.typeOnly.has(clause)) return [];
    const others = elements.filter((one) => !wanted.includes(one));
    return [withoutType(clause, clause.name ?? named), ...others.map((one) => at(one.getStart(), "type "))];
  }

  private addition(specifier: string, bindings: readonly string[]): Change {
    const { file, declarations } = this;
    for (const { moduleSpecifier, importClause: clause } of declarations) {
      const named = clause?.phaseModifier === undefined ? clause?.namedBindings : undefined;
      const last = named && ts.isNamedImports(named) ? named.elements.at(-1) : undefined;
      if (last && ts.isStringLiteral(moduleSpecifier) && moduleSpecifier.text === specifier) {
        return at(last.end, `, ${bindings.join(", ")}`);
      }
    }
    const last = declarations.at(-1);
    const usesSingle = last?.moduleSpecifier.getText().startsWith("'") && !specifier.includes("'");
    const quoted = usesSingle ? `'${specifier}'` : JSON.stringify(specifier);
    const line = `import { ${bindings.join(", ")} } from ${quoted}${last?.getText().endsWith(";") === false ? "" : ";"}`;
    const newLine = file.text.includes("\r\n") ? "\r\n" : "\n";
    if (!last) return at(file.statements[0]?.getStart() ?? 0, `${line}${newLine}`);
    const end = ts.getTrailingCommentRanges(file.text, last.end)?.at(-1)?.end ?? last.end;
    return at(end, `${newLine}${line}`);
  }

  private originOf(symbol: ts.Symbol): { specifier: string; name: string } | undefined {
    const { symbols, file } = this;
    const { checker, program } = symbols;
    const sources = sourceFilesOf(program);
    const home = symbol.valueDeclaration?.getSourceFile();
    const specifiers = [file, ...sources].flatMap(({ statements }) =>
      statements.flatMap((one) =>
        ts.isImportDeclaration(one) && ts.isStringLiteral(one.moduleSpecifier) ? [one.moduleSpecifier] : [],
      ),
    );
    if (home && sources.includes(home)) {
      const name = symbols.exportNameOf(symbol);
      // The project's other imports show which extension it writes, if any.
      const sample =
        specifiers.find(({ text }) => text.startsWith(".") && !text.endsWith(".json"))?.text ?? ".js";
      const extension = /\.[cm]?tsx?$/.test(sample) ? "$&" : /\.[cm]?jsx?$/.test(sample) ? ".$1js" : "";
      const path = posix
        .relative(posix.dirname(file.fileName), home.fileName)
        .replace(/\.([cm]?)tsx?$/, extension);
      return name === undefined
        ? undefined
        : { name, specifier: path.startsWith("../") ? path : `./${path}` };
    }
    // What a package declares is imported from whichever of the entries in use exports it.
    const packages = new Map(
      specifiers.filter(({ text }) => !text.startsWith(".")).map((one) => [one.text, one]),
    );
    for (const [specifier, node] of packages) {
      const module = checker.getSymbolAtLocation(node);
      const exported = (module ? checker.getExportsOfModule(module) : []).find(
        (one) => (one.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one) === symbol,
      );
      if (exported) return { specifier, name: exported.name };
    }
    return undefined;
  }
}

function at(offset: number, text: string): Change {
  return { start: offset, end: offset, text };
}

function bindingsOf({ importClause: clause }: ts.ImportDeclaration): ts.Identifier[] {
  const named = clause?.namedBindings;
  const elements = named && ts.isNamedImports(named) ? named.elements.map(({ name }) => name) : [];
  return clause?.name ? [clause.name, ...elements] : elements;
}
