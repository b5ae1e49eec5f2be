import { existsSync } from "node:fs";
import { posix } from "node:path";
import { entryOf } from "../diagnostics/catalogue/index.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Locator, type Problem } from "../diagnostics/problem.js";
import { schemaFilesOf } from "../emit/schemas.js";
import { resolveSpecifiers } from "../emit/specifiers.js";
import { eraseDecorators } from "../emit/transformer.js";
import { rootsOf } from "../model/references.js";
import { type BuiltModule, recordOf } from "../project/build-record.js";
import { MANIFEST_FILE, OUTPUT_FOLDER, RECORD_FILE, SCHEMAS_FOLDER, TYPES_FILE } from "../project/layout.js";
import { locateProject, type ProjectLocation } from "../project/locate.js";
import { type Compiled, Project } from "../project/project.js";
import { prune, writeIfChanged } from "../project/write-files.js";

export interface BuildOptions {
  /** A tsconfig file, or a folder with a `tsconfig.json`. By default, the nearest one. */
  readonly project?: string | undefined;
}

export interface CheckResult {
  /** No diagnostic is an error. */
  readonly ok: boolean;
  /** The project's folder, which the diagnostics' files are relative to. */
  readonly directory: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Advice on the project's set-up that does not stop a build. */
  readonly notes: readonly string[];
}

export interface BuildResult extends CheckResult {
  /** The files whose content changed, relative to `directory`. */
  readonly written: readonly string[];
}

/** Reports what `build` would, and writes nothing. */
export function check(options: BuildOptions = {}): CheckResult {
  return examine(new Project(locateProject(options.project))).result;
}

/** Writes `.agboss/` and the JavaScript. With any error, the last good output stays in place. */
export function build(options: BuildOptions = {}): BuildResult {
  const { compiled, ...result } = buildProject(new Project(locateProject(options.project)));
  return result;
}

/** `build`, for a host that keeps its project between builds. */
export function buildProject(project: Project): BuildResult & { readonly compiled: Compiled | undefined } {
  const { location } = project;
  const { directory } = location;
  const { result, compiled } = examine(project);
  const write = (files: Iterable<readonly [string, string]>): string[] =>
    [...files]
      .filter(([path, text]) => writeIfChanged(path, text))
      .map(([path]) => posix.relative(directory, path));
  if (!compiled) return { ...result, compiled, written: [] };

  const { compilation } = compiled;
  const types = [`${directory}/${TYPES_FILE}`, compilation.analysis.types] as const;
  // Without any types, an editor would bury a first build's real errors under others.
  if (!result.ok) return { ...result, compiled, written: existsSync(types[0]) ? [] : write([types]) };

  const { files, sources, problems } = emitJavaScript(compiled);
  if (problems.length > 0) {
    return {
      ...result,
      compiled,
      ok: false,
      diagnostics: [...result.diagnostics, ...compilation.locate(problems)],
      written: [],
    };
  }
  files.set(...types);
  files.set(`${directory}/${MANIFEST_FILE}`, `${JSON.stringify(compilation.manifest, undefined, 2)}\n`);
  for (const [name, text] of schemaFilesOf(compilation.manifest))
    files.set(`${directory}/${SCHEMAS_FOLDER}/${name}`, text);

  prune(`${directory}/${SCHEMAS_FOLDER}`, files);
  const written = write(files);
  const folders = Object.entries(compiled.config.folders).filter(
    ([folder]) => !folder.includes(`/${OUTPUT_FOLDER}`),
  );
  const paths = { files: [...inputsOf(compiled), ...files.keys()], folders: Object.fromEntries(folders) };
  const record = recordOf(location, paths, modulesOf(compiled, sources));
  return {
    ...result,
    compiled,
    written: [
      ...written,
      ...write([[`${directory}/${RECORD_FILE}`, `${JSON.stringify(record, undefined, 2)}\n`]]),
    ],
  };
}

/** Every file whose change can change the build, but for what is installed. */
export function inputsOf({ config, compilation: { analysis, location } }: Compiled): string[] {
  const { program, prompts, libraries } = analysis;
  const sources = program
    .getSourceFiles()
    .filter(
      (file) => !program.isSourceFileFromExternalLibrary(file) && !program.isSourceFileDefaultLibrary(file),
    );
  const own = sources
    .map(({ fileName }) => fileName)
    .filter((path) => !path.endsWith(TYPES_FILE) && !path.includes("/node_modules/"));
  return [...config.files, `${location.directory}/package.json`, ...own, ...prompts.keys(), ...libraries];
}

function examine(project: Project): { result: CheckResult; compiled?: Compiled } {
  const { location } = project;
  const resultOf = (diagnostics: readonly Diagnostic[], notes: readonly string[] = []): CheckResult => ({
    ok: diagnostics.every(({ severity }) => severity !== "error"),
    directory: location.directory,
    diagnostics,
    notes,
  });
  if (!location.exists) {
    const message = `There is no ${posix.basename(location.configFile)} in ${location.directory}.`;
    return { result: resultOf([projectDiagnostic(location, "config.missing-tsconfig", message)]) };
  }
  try {
    const compiled = project.compile();
    const { config, compilation, typed } = compiled;
    if (config.errors.length > 0)
      return { result: resultOf(compilation.locate(compilation.fromTypeScript(config.errors))) };
    const note = `Add "${OUTPUT_FOLDER}/**/*" to \`include\` in ${posix.basename(location.configFile)}, so that editors and tsc see the generated types.`;
    return {
      result: resultOf(
        compilation.locate(compilation.allProblems(typed)),
        config.includesTypes ? [] : [note],
      ),
      compiled,
    };
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("call stack"))) throw error;
    const message = "Some expression in the project is nested too deeply for TypeScript's stack.";
    return { result: resultOf([projectDiagnostic(location, "source.too-deep", message)]) };
  }
}

function projectDiagnostic(
  { directory, configFile }: ProjectLocation,
  code: string,
  message: string,
): Diagnostic {
  const span = { file: configFile, start: 0, end: 0 };
  return new Locator(directory, () => "").diagnosticOf({
    code,
    severity: "error",
    span,
    message,
    fix: entryOf(code)?.fix,
    related: [],
  });
}

interface Emitted {
  readonly files: Map<string, string>;
  /** The JavaScript file of each source file. */
  readonly sources: ReadonlyMap<string, string>;
  readonly problems: readonly Problem[];
}

function emitJavaScript({ compilation, typed }: Compiled): Emitted {
  const program = typed();
  const files = new Map<string, string>();
  const sources = new Map<string, string>();
  const before = [resolveSpecifiers(program), eraseDecorators((file) => compilation.rewritesOf(file))];
  const { diagnostics } = program.emit(
    undefined,
    (path, text, _byteOrderMark, _onError, [source] = []) => {
      if (!path.endsWith(".tsbuildinfo")) files.set(path, text);
      if (source && /\.[cm]?jsx?$/.test(path)) sources.set(source.fileName, path);
    },
    undefined,
    false,
    { before },
  );
  return { files, sources, problems: compilation.fromTypeScript(diagnostics) };
}

function modulesOf(
  { compilation: { analysis, location } }: Compiled,
  emitted: ReadonlyMap<string, string>,
): BuiltModule[] {
  const { components, sites } = analysis.model;
  const roots = rootsOf(components).map(({ part }) => part.id);
  return [...components.own("application"), ...components.own("workflow")].flatMap(({ part: { id } }) => {
    const site = sites.get(id);
    const file = site && emitted.get(site.whole.file);
    return file
      ? [
          {
            id,
            isRoot: roots.includes(id),
            file: posix.relative(location.directory, file),
            exportName: site.exportName,
          },
        ]
      : [];
  });
}
