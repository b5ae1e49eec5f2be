import { posix } from "node:path";
import { type ApplicationPart, builtInId, type EnvironmentPart } from "@agboss/core";
import ts from "typescript";
import { environmentFileOf, ENVIRONMENTS_FOLDER } from "../../project/layout.js";
import type { ClassReader } from "../class-reader.js";
import { type Contract, readContract } from "./contract.js";
import { readerCallsIn } from "./reader-calls.js";
import { checkValues } from "./values.js";

/** Checks an application's `environment` class, and each file that gives it values. */
export function readEnvironments(reader: ClassReader): Pick<ApplicationPart, "environment"> {
  const { options, expect, context, nameSpan } = reader;
  const option = options.get("environment");
  const ref = option && expect.class(option, "`environment`")?.ref;
  if (!option || !ref || ref.id === builtInId("EmptyEnvironment")) return {};

  const contract = readContract(ref, reader);
  const folder = `${posix.dirname(nameSpan.file)}/${ENVIRONMENTS_FOLDER}`;
  const files = (context.listFolder(folder) ?? []).flatMap((file) => {
    const name = environmentFileOf(file)?.name;
    return name === undefined ? [] : [{ name, file }];
  });
  if (files.length === 0) {
    reader.report("environment.missing-file", option.span, `No file gives ${ref.name} its values.`, {
      fix: `Create ${ENVIRONMENTS_FOLDER}/dev.environment.ts beside ${posix.basename(nameSpan.file)}, or run \`agboss generate environment dev\`.`,
    });
  }
  const environments = files.flatMap(({ name, file }): EnvironmentPart[] => {
    const source = context.symbols.program.getSourceFile(`${folder}/${file}`);
    if (source) return [{ name, file, variables: readFile(source, contract, reader) }];
    reader.report("environment.missing-file", option.span, `${file} is not among the project's files.`, {
      fix: `Add its folder to \`include\` in the tsconfig file.`,
    });
    return [];
  });
  return { environment: { id: ref.id, environments } };
}

/** Returns the variables that the file names. */
function readFile(file: ts.SourceFile, contract: Contract, reader: ClassReader): string[] {
  const { checker, symbols, evaluator } = reader.context;
  const module = checker.getSymbolAtLocation(file);
  const exported = module && checker.tryGetMemberInModuleExports("environment", module);
  const symbol =
    exported && exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const declaration = symbol?.valueDeclaration;
  if (declaration && ts.isVariableDeclaration(declaration)) {
    checkValues(declaration, contract, reader);
  } else {
    reader.report(
      "environment.missing-file",
      { file: file.fileName, start: 0, end: 0 },
      `${posix.basename(file.fileName)} does not export \`environment\`.`,
      { fix: `Write \`export const environment: ${contract.name} = { … }\`.` },
    );
  }
  const names = readerCallsIn(file, symbols).flatMap(({ arguments: [name] }) => {
    const value = name && evaluator.evaluate(name);
    return value?.kind === "literal" && typeof value.value === "string" ? [value.value] : [];
  });
  return [...new Set(names)].sort();
}
