import { posix } from "node:path";
import { builtInId, type ComponentId } from "@agboss/core";
import ts from "typescript";
import type { Span } from "../model/span.js";
import type { ClassRef } from "../model/value.js";
import type { Packages } from "../project/packages.js";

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

/**
 * Says what a name in the source really is. Everything goes by resolved symbol, so an alias or a re-export of
 * our decorator is ours, and another library's `@Injectable` is not.
 */
export class Symbols {
  readonly checker: ts.TypeChecker;
  private readonly apiNames = new Map<ts.Symbol, string>();
  private readonly ids = new Map<ts.Symbol, ComponentId>();
  private readonly symbolsById = new Map<ComponentId, ts.Symbol>();
  private readonly refs = new Map<ts.Symbol, ClassRef>();

  constructor(
    readonly program: ts.Program,
    private readonly packages: Packages,
  ) {
    this.checker = program.getTypeChecker();
    for (const module of this.entryModules()) {
      for (const exported of this.checker.getExportsOfModule(module)) {
        const target = this.followAlias(exported);
        // A class exported under two names goes by the one that it was declared with.
        if (!this.apiNames.has(target) || target.name === exported.name) {
          this.apiNames.set(target, exported.name);
        }
      }
    }
  }

  /** The symbol that an expression names, through imports and re-exports. */
  resolve(node: ts.Node): ts.Symbol | undefined {
    const symbol =
      ts.isIdentifier(node) && ts.isShorthandPropertyAssignment(node.parent)
        ? this.checker.getShorthandAssignmentValueSymbol(node.parent)
        : this.checker.getSymbolAtLocation(node);
    const target = symbol && this.followAlias(symbol);
    return target?.declarations?.length ? target : undefined;
  }

  /** The name under which agboss exports the symbol. */
  apiName(symbol: ts.Symbol): string | undefined {
    return this.apiNames.get(symbol);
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
    let ref = this.refs.get(symbol);
    if (!ref) {
      const ancestors = this.ancestorsOf(symbol).map((ancestor) => this.idOf(ancestor));
      ref = { id: this.idOf(symbol), name: this.nameOf(symbol), ancestors };
      this.refs.set(symbol, ref);
    }
    return ref;
  }

  /** The class that a declaration declares. */
  refOf(declaration: ts.ClassLikeDeclaration): ClassRef {
    const type = this.checker.getTypeAtLocation(declaration);
    return this.classRef(type.symbol);
  }

  symbolOf(id: ComponentId): ts.Symbol | undefined {
    return this.symbolsById.get(id);
  }

  /** The declaration of a class that has been given an id, in a source or a declaration file. */
  declarationOf(id: ComponentId): ts.ClassLikeDeclaration | undefined {
    return this.symbolsById.get(id)?.declarations?.find(ts.isClassLike);
  }

  idOf(symbol: ts.Symbol): ComponentId {
    let id = this.ids.get(symbol);
    if (id === undefined) {
      const base = this.baseIdOf(symbol);
      // Classes declared inside functions may share a file and a name.
      id = base;
      for (let count = 2; this.symbolsById.has(id); count++) id = `${base}~${count}`;
      this.ids.set(symbol, id);
      this.symbolsById.set(id, symbol);
    }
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

  private baseIdOf(symbol: ts.Symbol): ComponentId {
    const name = this.nameOf(symbol);
    if (this.apiNames.has(symbol)) return builtInId(name);
    const file = (symbol.valueDeclaration ?? symbol.declarations?.[0])?.getSourceFile();
    if (!file || this.program.isSourceFileDefaultLibrary(file)) return `global#${name}`;
    return this.packages.idOf(file.fileName, name, file.isDeclarationFile);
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

  private entryModules(): Set<ts.Symbol> {
    const modules = new Set<ts.Symbol>();
    for (const file of this.program.getSourceFiles()) {
      for (const statement of file.statements) {
        const isImportOrExport = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
        const specifier = isImportOrExport ? statement.moduleSpecifier : undefined;
        if (!specifier || !ts.isStringLiteral(specifier) || !ENTRIES.includes(specifier.text)) continue;
        const module = this.checker.getSymbolAtLocation(specifier);
        if (module) modules.add(module);
      }
    }
    return modules;
  }
}
