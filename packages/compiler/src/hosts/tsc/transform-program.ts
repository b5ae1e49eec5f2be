import { existsSync, utimesSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { hashOf } from "../../emit/hash.js";
import { analyse, sourceFilesOf } from "../../project/analyse.js";
import { Compilation } from "../../project/compilation.js";
import { OUTPUT_FOLDER, SCHEMAS_FOLDER, TYPES_FILE } from "../../project/layout.js";
import type { ProjectLocation } from "../../project/locate.js";
import { compiledEmit, generatedFilesOf, shippedFilesOf } from "../../project/outputs.js";
import { Snapshot } from "../../project/snapshot.js";
import { prune, writeIfChanged } from "../../project/write-files.js";
import { whenStale } from "../watcher.js";
import { addDiagnostics, reportOnly } from "./diagnostics.js";

/** The copy of TypeScript that ts-patch runs. It makes the programs; ours only reads their nodes. */
type Patched = typeof ts;

/** Under `--watch`: by tsconfig file, what stops watching the files that TypeScript knows nothing of. */
const watches = new Map<string, () => void>();

/**
 * A ts-patch program transformer: `{ "transform": "agboss/compiler/transformer", "transformProgram": true }`.
 * It returns a program that holds today's generated types, reports our diagnostics and emits compiled classes.
 */
export function transformProgram(
  original: ts.Program,
  host: ts.CompilerHost | undefined,
  _config: unknown,
  extras?: { readonly ts: Patched },
): ts.Program {
  // As a source transformer, it is called with one argument fewer.
  if (!extras) {
    const error = new Error(
      `Add "transformProgram": true to the entry for agboss/compiler/transformer in tsconfig.json.`,
    );
    throw Object.assign(error, { stack: error.message });
  }
  const { ts: patched } = extras;
  const options = original.getCompilerOptions();
  const { configFilePath: configFile } = options;
  // An editor on a patched TypeScript has its own plugin, and must not write on each keystroke.
  if (typeof configFile !== "string" || (host && "getCancellationToken" in host)) return original;
  if (patched.versionMajorMinor.split(".")[0] !== ts.versionMajorMinor.split(".")[0]) {
    const message = `agboss/compiler/transformer needs TypeScript ${ts.versionMajorMinor}, and this is ${patched.version}.`;
    return reportOnly(original, "config.typescript-version", message);
  }

  const absolute = posix.resolve(original.getCurrentDirectory(), configFile);
  const location: ProjectLocation = {
    configFile: absolute,
    directory: posix.dirname(absolute),
    exists: true,
  };
  const snapshot = new Snapshot();
  const analysis = analyse(original, {
    directory: location.directory,
    readFile: snapshot.readFile,
    readPrompt: snapshot.readPrompt,
    listFolder: snapshot.listFolder,
  });
  const compilation = new Compilation(analysis, location, snapshot.readFile);
  writeGenerated(compilation, options);

  const program = withTypes(original, host ?? patched.createCompilerHost(options), compilation, patched);
  addDiagnostics(program, compilation);
  program.emit = compiledEmit(compilation, program, (...written) => {
    if (host) host.writeFile(...written);
    else writeIfChanged(written[0], written[1]);
  });
  if (!analysis.isChecked) program.emit = () => ({ emitSkipped: true, diagnostics: [] });
  markVersions(program, compilation);
  if (options.watch) watchOtherInputs(program, location, snapshot);
  return program;
}

function writeGenerated(compilation: Compilation, options: ts.CompilerOptions): void {
  const { analysis, location } = compilation;
  const typesFile = `${location.directory}/${TYPES_FILE}`;
  const isRead = analysis.isChecked && compilation.syntaxProblems().length === 0;
  if (isRead && analysis.problems.every(({ severity }) => severity !== "error")) {
    const files = new Map([...generatedFilesOf(compilation), ...shippedFilesOf(compilation, options)]);
    prune(`${location.directory}/${SCHEMAS_FOLDER}`, files);
    for (const [path, text] of files) writeIfChanged(path, text);
  } else if (isRead || !existsSync(typesFile)) {
    writeIfChanged(typesFile, analysis.types);
  }
}

function withTypes(
  program: ts.Program,
  host: ts.CompilerHost,
  { analysis, location }: Compilation,
  patched: Patched,
): ts.Program {
  const options = program.getCompilerOptions();
  const typesFile = `${location.directory}/${TYPES_FILE}`;
  const texts = new Map([[typesFile, analysis.types]]);
  // `--build` skips a project whose listed files are unchanged, whatever became of its prompts or of a library's
  // manifest. It never skips one that was last built with a file that the tsconfig does not list.
  if (options.tscBuild) texts.set(`${location.directory}/${OUTPUT_FOLDER}/unlisted.d.ts`, "export {};\n");
  if ([...texts].every(([path, text]) => program.getSourceFile(path)?.text === text)) return program;

  return patched.createProgram({
    rootNames: [...new Set([...program.getRootFileNames(), ...texts.keys()])],
    options,
    projectReferences: program.getProjectReferences(),
    configFileParsingDiagnostics: program.getConfigFileParsingDiagnostics(),
    host: {
      ...host,
      getSourceFile(path, parseOptions, ...rest) {
        const text = texts.get(path);
        if (text === undefined) {
          return program.getSourceFile(path) ?? host.getSourceFile(path, parseOptions, ...rest);
        }
        // Asking the host makes it watch the file, but it may answer with the text that it last saw.
        const known =
          path === typesFile ? host.getSourceFile(path, parseOptions, undefined, true) : undefined;
        if (known?.text === text) return known;
        return Object.assign(patched.createSourceFile(path, text, parseOptions), { version: hashOf(text) });
      },
    },
  });
}

/**
 * The incremental builder checks and emits a file again when its version changes, so for the builder that version
 * also covers what other files decide. The watcher compares versions with the disk, so it gets the plain ones back.
 */
function markVersions(program: ts.Program, compilation: Compilation): void {
  const { types, problems } = compilation.analysis;
  const typesHash = hashOf(types);
  for (const file of sourceFilesOf(program) as (ts.SourceFile & { version?: string })[]) {
    const { version, fileName } = file;
    const entries = compilation.rewritesOf(fileName)?.map(({ entry }) => entry);
    const own = problems
      .filter(({ span }) => span.file === fileName)
      .map(({ code, span }) => [code, span.start]);
    if (version === undefined || (!entries && own.length === 0)) continue;
    file.version = hashOf(JSON.stringify([version, entries, own, typesHash]));
    queueMicrotask(() => (file.version = version));
  }
}

/** TypeScript watches the generated types, so touching them makes it compile after a prompt has changed. */
function watchOtherInputs(
  program: ts.Program,
  { configFile, directory }: ProjectLocation,
  snapshot: Snapshot,
): void {
  watches.get(configFile)?.();
  const stop = whenStale([snapshot], () => {
    // No source has changed, and TypeScript keeps a program whose files are all the same.
    program.getRootFileNames = () => [];
    // `--build` watches only the files that the tsconfig lists, which the types may not be among.
    const touched = program.getCompilerOptions().tscBuild ? configFile : `${directory}/${TYPES_FILE}`;
    if (existsSync(touched)) utimesSync(touched, new Date(), new Date());
  });
  watches.set(configFile, stop);
}
