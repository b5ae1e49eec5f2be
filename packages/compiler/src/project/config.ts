import ts from "typescript";
import { TYPES_FILE } from "./layout.js";
import type { ProjectLocation } from "./locate.js";

export interface ProjectConfig {
  /** The project's options, with those that building needs. */
  readonly options: ts.CompilerOptions;
  readonly fileNames: readonly string[];
  readonly references: readonly ts.ProjectReference[] | undefined;
  readonly errors: readonly ts.Diagnostic[];
  /** The tsconfig file and those that it extends. */
  readonly files: readonly string[];
  /** The folders in which a new file would join the project, and whether their subfolders count. */
  readonly folders: Readonly<Record<string, boolean>>;
  /** Whether the tsconfig takes in the generated types, as editors and plain `tsc` need. */
  readonly includesTypes: boolean;
}

export function readConfig({ configFile, directory }: ProjectLocation): ProjectConfig {
  const source = ts.readJsonConfigFile(configFile, (path) => ts.sys.readFile(path));
  const parsed = ts.parseJsonSourceFileConfigFileContent(source, ts.sys, directory, undefined, configFile);
  const typesFile = `${directory}/${TYPES_FILE}`;
  const { include = [], files = [] } = (parsed.raw ?? {}) as { include?: unknown; files?: unknown };
  const { options } = parsed;
  const outDir = options.outDir ?? `${directory}/dist`;
  const fileNames = parsed.fileNames.filter((name) => name !== typesFile && !name.startsWith(`${outDir}/`));

  // `configFile` is a hidden property, so the options are changed in place rather than copied.
  Object.assign(options, {
    noEmit: false,
    emitDeclarationOnly: false,
    noEmitOnError: false,
    sourceMap: !options.inlineSourceMap,
    outDir,
    rootDir: options.rootDir ?? (options.composite ? directory : commonFolder(fileNames, directory)),
    rewriteRelativeImportExtensions:
      options.rewriteRelativeImportExtensions ?? options.allowImportingTsExtensions,
  } satisfies ts.CompilerOptions);
  return {
    options,
    fileNames,
    references: parsed.projectReferences,
    errors: ts.getConfigFileParsingDiagnostics(parsed),
    files: [configFile, ...(source.extendedSourceFiles ?? [])],
    folders: Object.fromEntries(
      Object.entries(parsed.wildcardDirectories ?? {}).map(([folder, flags]) => [
        folder,
        flags === ts.WatchDirectoryFlags.Recursive,
      ]),
    ),
    includesTypes:
      parsed.fileNames.includes(typesFile) ||
      /\.agboss\/(\*|types\.d\.ts)/.test(JSON.stringify([include, files])),
  };
}

function commonFolder(files: readonly string[], fallback: string): string {
  const [first, ...rest] = files
    .filter((file) => !/\.d\.[cm]?ts$/.test(file))
    .map((file) => file.split("/").slice(0, -1));
  if (!first) return fallback;
  const differsAt = first.findIndex((segment, index) => rest.some((other) => other[index] !== segment));
  return (differsAt === -1 ? first : first.slice(0, differsAt)).join("/");
}
