import { posix } from "node:path";
import { builtInId, type ComponentId } from "@agboss/core";
import ts from "typescript";
import { remembered } from "../model/remembered.js";
import type { Span } from "../model/span.js";
import type { ClassRef } from "../model/value.js";
import type { Packages } from "../project/packages.js";
import type { Steps } from "./steps.js";

/** The entries whose exports the compiler understands. */
const ENTRIES = [
  "agboss",
  "agboss/a2a",
  "agboss/dto",
  "agboss/mcp",
  "agboss/memory",
  "agboss/models",
  "agboss/otel",
  "agboss/postgres",
  "agboss/rag",
  "agboss/sqlite",
  "agboss/temporal",
  "agboss/units",
];

export function spanOfNode(node: ts.Node): Span {
  const file = node.getSourceFile();
  return { file: file.fileName, start: node.getStart(file), end: node.end };
}

/** The modules of the entries that the program imports. */
export function entryModulesOf(program: ts.Program): ts.Symbol[] {
  const checker = program.getTypeChecker();
  const modules = new Set<ts.Symbol>();
  const seen = new Set<string>();
  for (const file of program.getSourceFiles()) {
    for (const { specifier, key } of entryImportsIn(file)) {
      if (seen.has(key)) continue;
      seen.add(key);
      const module = checker.getSymbolAtLocation(specifier);
      if (module) modules.add(module);
    }
  }
  return [...modules];
}

/** The files of one folder find the same module, so their imports of it have the same `key`. */
const entryImportsIn = remembered((file: ts.SourceFile) =>
  file.statements.flatMap((statement) => {
    const isImportOrExport = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
    const specifier = isImportOrExport ? statement.moduleSpecifier : undefined;
    if (!specifier || !ts.isStringLiteral(specifier) || !ENTRIES.includes(specifier.text)) return [];
    return { specifier, key: [posix.dirname(file.fileName), file.impliedNodeFormat, specifier.text].join() };
  }),
);

/** All that an id follows from, in a form that outlives the checker. */
interface Named {
  readonly declaration: ts.Declaration | undefined;
  readonly name: string;
  readonly isApi: boolean;
}

export interface Export {
  readonly file: ts.SourceFile;
  readonly name: string;
}

const exportsIn = remembered<ts.SourceFile, Map<string, Export>>(() => new Map());

interface ApiName {
  readonly declaration: ts.Declaration;
  readonly name: string;
  readonly isOwnName: boolean;
}

/**
 * Says what a name in the source really is. Everything goes by resolved symbol, so an alias or a re-export of
 * our decorator is ours, and another library's `@Injectable` is not.
 */
export class Symbols {
  readonly checker: ts.TypeChecker;
  /** By a symbol's first declaration, which outlives the checker. */
  private readonly apiNames = new Map<ts.Declaration | undefined, string>();
  private readonly importedFiles = new Map<ts.ImportDeclaration, ts.SourceFile | undefined>();
  private readonly names = new Map<ts.Symbol, Named>();
  private readonly ids = new Map<object, ComponentId>();
  private readonly declarations = new Map<ComponentId, ts.Declaration | undefined>();
  private readonly symbolsById = new Map<ComponentId, ts.Symbol>();
  private readonly lineage: (node: ts.Node, work: () => readonly Named[]) => readonly Named[];
  private readonly identify: (named: Named) => ComponentId;
  private readonly declared: (id: ComponentId) => ts.Declaration | undefined;

  constructor(
    readonly program: ts.Program,
    entryModules: readonly ts.Symbol[],
    private readonly packages: Packages,
    private readonly steps: Steps,
  ) {
    this.checker = program.getTypeChecker();
    this.lineage = steps.fact("ancestors");
    this.identify = steps.question("id", (named: Named) => this.claimId(named));
    this.declared = steps.question("declaration", (id: ComponentId) => this.declarations.get(id), Object.is);
    const apiOf = steps.fact<readonly ApiName[]>("api");
    for (const module of entryModules) {
      const find = (): ApiName[] => this.exportsOf(module);
      const file = module.declarations?.find(ts.isSourceFile);
      for (const { declaration, name, isOwnName } of file ? apiOf(file, find) : find()) {
        // A class exported under two names goes by the one that it was declared with.
        if (isOwnName || !this.apiNames.has(declaration)) this.apiNames.set(declaration, name);
      }
    }
  }

  /** The symbol that an expression names, through imports and re-exports. */
  resolve(node: ts.Node): ts.Symbol | undefined {
    const symbol =
      ts.isIdentifier(node) && ts.isShorthandPropertyAssignment(node.parent)
        ? this.checker.getShorthandAssignmentValueSymbol(node.parent)
        : this.checker.getSymbolAtLocation(node);
    this.steps.consult(this.importedFileOf(symbol) ?? node.getSourceFile());
    const target = symbol && this.followAlias(symbol);
    return target?.declarations?.length ? target : undefined;
  }

  /**
   * The export that a name is imported as, found without following it. There is one object for each export of one
   * text of a file. A default import is left out: what it means depends on the importer too.
   */
  exportNamedBy(name: ts.Identifier): Export | undefined {
    const alias = this.checker.resolveName(
      name.text,
      name,
      ts.SymbolFlags.Value | ts.SymbolFlags.Alias,
      false,
    );
    const file = this.importedFileOf(alias);
    const binding = alias?.declarations?.[0];
    if (!file || !binding || !ts.isImportSpecifier(binding)) return undefined;
    const { text } = binding.propertyName ?? binding.name;
    if (text === "default" || text === "module.exports") return undefined;
    const known = exportsIn(file);
    if (!known.has(text)) known.set(text, { file, name: text });
    return known.get(text);
  }

  /** The symbol behind an export, if it is a value. */
  valueBehind({ file, name }: Export): ts.Symbol | undefined {
    this.steps.consult(file);
    const module = this.checker.getSymbolAtLocation(file);
    const exported = module && this.checker.tryGetMemberInModuleExports(name, module);
    const target = exported && this.followAlias(exported);
    return target?.valueDeclaration && target.flags & ts.SymbolFlags.Value ? target : undefined;
  }

  /** The name under which agboss exports the symbol. */
  apiName(symbol: ts.Symbol): string | undefined {
    return this.apiNames.get(symbol.declarations?.[0]);
  }

  /** Whether the symbol is a class, or a built-in constructor such as `Error`. */
  isClass(symbol: ts.Symbol): boolean {
    if (symbol.flags & ts.SymbolFlags.Class) return true;
    const isVariableAndInterface =
      symbol.flags & ts.SymbolFlags.Variable && symbol.flags & ts.SymbolFlags.Interface;
    return (
      !!isVariableAndInterface && this.checker.getTypeOfSymbol(symbol).getConstructSignatures().length > 0
    );
  }

  classRef(symbol: ts.Symbol): ClassRef {
    const { declaration, name } = this.named(symbol);
    const find = (): Named[] => this.ancestorsOf(symbol).map((ancestor) => this.named(ancestor));
    const ancestors = (declaration ? this.lineage(declaration, find) : find()).map(this.identify);
    return { id: this.idOf(symbol), name, ancestors };
  }

  /** The class that a declaration declares. */
  refOf(declaration: ts.ClassLikeDeclaration): ClassRef {
    const type = this.checker.getTypeAtLocation(declaration);
    return this.classRef(type.symbol);
  }

  symbolOf(id: ComponentId): ts.Symbol | undefined {
    const declaration = this.declared(id);
    const known = this.symbolsById.get(id);
    if (known || !declaration) return known;
    return ts.isClassLike(declaration)
      ? this.checker.getTypeAtLocation(declaration).symbol
      : this.resolve(ts.getNameOfDeclaration(declaration) ?? declaration);
  }

  /** The declaration of a class that has been given an id, in a source or a declaration file. */
  declarationOf(id: ComponentId): ts.ClassLikeDeclaration | undefined {
    const declaration = this.declared(id);
    return declaration && ts.isClassLike(declaration) ? declaration : undefined;
  }

  idOf(symbol: ts.Symbol): ComponentId {
    const id = this.identify(this.named(symbol));
    this.symbolsById.set(id, symbol);
    return id;
  }

  nameOf(symbol: ts.Symbol): string {
    const apiName = this.apiName(symbol);
    if (apiName) return apiName;
    const declaration = symbol.valueDeclaration;
    const name = declaration && ts.getNameOfDeclaration(declaration);
    if (name && ts.isIdentifier(name)) return name.text;
    return posix.basename(declaration?.getSourceFile().fileName ?? "").replace(/\.[cm]?tsx?$/, "");
  }

  /** The name that a class's own module exports it under. */
  exportNameOf(symbol: ts.Symbol): string | undefined {
    const file = symbol.valueDeclaration?.getSourceFile();
    const module = file && this.checker.getSymbolAtLocation(file);
    if (!module) return undefined;
    const direct = this.checker.tryGetMemberInModuleExports(symbol.name, module);
    if (direct && this.followAlias(direct) === symbol) return direct.name;
    return this.checker.getExportsOfModule(module).find((one) => this.followAlias(one) === symbol)?.name;
  }

  private exportsOf(module: ts.Symbol): ApiName[] {
    return this.checker.getExportsOfModule(module).flatMap((exported) => {
      const { declarations: [declaration] = [], name } = this.followAlias(exported);
      return declaration ? [{ declaration, name: exported.name, isOwnName: name === exported.name }] : [];
    });
  }

  /** The file that a name is imported from, if the name means nothing else. */
  private importedFileOf(symbol: ts.Symbol | undefined): ts.SourceFile | undefined {
    const binding = symbol?.declarations?.length === 1 ? symbol.declarations[0] : undefined;
    const statement = binding && ts.isImportSpecifier(binding) ? binding.parent.parent.parent : undefined;
    if (!statement || !ts.isImportDeclaration(statement)) return undefined;
    if (!this.importedFiles.has(statement)) {
      const module = this.checker.getSymbolAtLocation(statement.moduleSpecifier);
      this.importedFiles.set(statement, module?.declarations?.find(ts.isSourceFile));
    }
    return this.importedFiles.get(statement);
  }

  private named(symbol: ts.Symbol): Named {
    let named = this.names.get(symbol);
    if (!named) {
      const declaration =
        symbol.declarations?.find(ts.isClassLike) ?? symbol.valueDeclaration ?? symbol.declarations?.[0];
      named = { declaration, name: this.nameOf(symbol), isApi: this.apiName(symbol) !== undefined };
      this.names.set(symbol, named);
    }
    return named;
  }

  private claimId(named: Named): ComponentId {
    const key = named.declaration ?? named;
    let id = this.ids.get(key);
    if (id === undefined) {
      const base = this.baseIdOf(named);
      // Classes declared inside functions may share a file and a name.
      id = base;
      for (let count = 2; this.declarations.has(id); count++) id = `${base}~${count}`;
      this.ids.set(key, id);
      this.declarations.set(id, named.declaration);
    }
    return id;
  }

  private baseIdOf({ declaration, name, isApi }: Named): ComponentId {
    if (isApi) return builtInId(name);
    const file = declaration?.getSourceFile();
    if (!file || (file.isDeclarationFile && this.program.isSourceFileDefaultLibrary(file))) {
      return `global#${name}`;
    }
    return this.packages.idOf(file, name);
  }

  private ancestorsOf(symbol: ts.Symbol): ts.Symbol[] {
    const ancestors: ts.Symbol[] = [];
    for (let at = this.baseOf(symbol); at && at !== symbol && !ancestors.includes(at); at = this.baseOf(at)) {
      ancestors.push(at);
    }
    return ancestors;
  }

  private baseOf(symbol: ts.Symbol): ts.Symbol | undefined {
    const type = this.checker.getDeclaredTypeOfSymbol(symbol);
    if (!type.isClassOrInterface()) return undefined;
    return this.checker
      .getBaseTypes(type)
      .flatMap((base) => (base.isIntersection() ? base.types : [base]))
      .map((base) => base.getSymbol())
      .find((base) => base && this.isClass(base));
  }

  private followAlias(symbol: ts.Symbol): ts.Symbol {
    const target = symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return this.checker.getMergedSymbol(this.checker.getExportSymbolOfSymbol(target));
  }
}
