import ts from "typescript";
import type { Finding } from "../diagnostics/finding.js";
import { COMPILED_MARK } from "../emit/declarations.js";
import type { Span } from "../model/span.js";
import { spanOfNode } from "../read/symbols.js";
import type { Packages } from "./packages.js";

/**
 * Without its manifest, a package's components look like plain classes, and every rule complains of them. If one
 * is missing, this returns what to report in place of those findings.
 */
export function missingManifests(
  program: ts.Program,
  sources: readonly ts.SourceFile[],
  packages: Packages,
  findings: readonly Finding[],
): Finding[] | undefined {
  const files = [...packages.undescribed].filter((file) =>
    program.getSourceFile(file)?.text.includes(COMPILED_MARK),
  );
  if (files.length === 0) return undefined;

  const checker = program.getTypeChecker();
  const importOf = (name: string): Span | undefined => {
    for (const statement of sources.flatMap(({ statements }) => [...statements])) {
      const isImport = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
      const specifier = isImport ? statement.moduleSpecifier : undefined;
      const target = specifier && checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile);
      if (specifier && target?.isDeclarationFile && packages.nameOfPackage(target.fileName) === name) {
        return spanOfNode(specifier);
      }
    }
    return undefined;
  };
  const owners = new Set([undefined, ...findings.map(({ owner }) => owner)]);
  return [...new Map(files.map((file) => [packages.nameOfPackage(file), file]))].flatMap(([name, file]) => {
    const span = importOf(name) ?? { file, start: 0, end: 0 };
    const message = `The package "${name}" has components, but came without its .agboss/manifest.json.`;
    return [...owners].map((owner) => ({ code: "config.missing-manifest" as const, span, message, owner }));
  });
}
