import { posix } from "node:path";
import ts from "typescript";
import { OUTPUT_FOLDER, TYPES_FILE } from "./layout.js";
import type { ProjectLocation } from "./locate.js";
import { Snapshot } from "./snapshot.js";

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
  /** The patterns in force: the tsconfig's own, those that it inherits, or TypeScript's default. */
  readonly include: readonly unknown[];
}

export function readConfig(
  { configFile, directory }: ProjectLocation,
  snapshot = new Snapshot(),
): ProjectConfig {
  const typesFile = `${directory}/${TYPES_FILE}`;
  // A tsconfig that is missing reads as one with no files, which is an error too.
  const source = ts.readJsonConfigFile(configFile, (path) => snapshot.readFile(path) ?? '{ "files": [] }');
  let listings = 0;
  const host: ts.ParseConfigHost = {
    useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
    fileExists: snapshot.fileExists,
    readFile: snapshot.readFile,
    readDirectory(...query) {
      // Our own output is left out even where `include` takes it in, or each build would call for another.
      const isOurs = (path: string): boolean =>
        posix.relative(directory, path).split("/").includes(OUTPUT_FOLDER) ||
        path.startsWith(`${directory}/dist/`);
      return snapshot.ask(`listing ${configFile} ${listings++}`, query[0], () =>
        ts.sys.readDirectory(...query).filter((path) => !isOurs(path)),
      );
    },
  };
  const parsed = ts.parseJsonSourceFileConfigFileContent(source, host, directory, undefined, configFile);
  const { options, wildcardDirectories = {} } = parsed;
  const outDir = options.outDir ?? `${directory}/dist`;
  const isOutput = (name: string): boolean =>
    name.startsWith(`${outDir}/`) && /\.(d\.[cm]?ts|[cm]?jsx?)$/.test(name);
  const fileNames = parsed.fileNames.filter((name) => name !== typesFile && !isOutput(name));
  const folders = Object.entries(wildcardDirectories)
    .filter(([folder]) => !folder.endsWith(`/${OUTPUT_FOLDER}`))
    .map(([folder, flags]) => [folder, flags === ts.WatchDirectoryFlags.Recursive] as const);
  for (const [folder, isDeep] of folders) snapshot.folders.set(folder, isDeep);
  const { files, include = files ? [] : ["**/*"] } = (parsed.raw ?? {}) as {
    include?: unknown;
    files?: unknown;
  };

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
  // No engine runs decorators yet, and for ESNext TypeScript would leave another library's in place.
  if (options.target === ts.ScriptTarget.ESNext) {
    Object.assign(options, { target: ts.ScriptTarget.ES2025, lib: options.lib ?? ["lib.esnext.full.d.ts"] });
  }
  return {
    options,
    fileNames,
    references: parsed.projectReferences,
    errors: ts.getConfigFileParsingDiagnostics(parsed),
    files: [configFile, ...(source.extendedSourceFiles ?? [])],
    folders: Object.fromEntries(folders),
    include: [include].flat(),
    includesTypes:
      parsed.fileNames.includes(typesFile) ||
      Object.keys(wildcardDirectories).includes(`${directory}/${OUTPUT_FOLDER}`) ||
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
