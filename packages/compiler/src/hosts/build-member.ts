import { existsSync, rmSync } from "node:fs";
import { posix } from "node:path";
import type { Problem } from "../diagnostics/problem.js";
import { rootsOf } from "../model/references.js";
import { type BuiltModule, lastOutputs, recordOf } from "../project/build-record.js";
import type { Compilation } from "../project/compilation.js";
import { recordFileOf, SCHEMAS_FOLDER, TYPES_FILE } from "../project/layout.js";
import { compiledEmit, generatedFilesOf, shippedFilesOf } from "../project/outputs.js";
import { type Compiled, inputsOf, type Project } from "../project/project.js";
import type { Member } from "../project/references.js";
import { Snapshot } from "../project/snapshot.js";
import { jsonText, prune, writeIfChanged } from "../project/write-files.js";
import type { BuildResult } from "./build.js";
import { examine } from "./examine.js";

/** Reports what `buildMember` would, which includes the errors of emitting declarations. */
export function checkMember(project: Project): BuildResult {
  const { result, compiled } = examine(project, new Snapshot());
  if (!compiled || !result.ok) return { ...result, written: [] };
  const { compilation, config, typed } = compiled;
  const hasDeclarations = config.options.declaration ?? config.options.composite;
  const errors = compilation.locate(
    compilation.fromTypeScript(hasDeclarations ? typed().getDeclarationDiagnostics() : []),
  );
  return { ...result, ok: errors.length === 0, diagnostics: [...result.diagnostics, ...errors], written: [] };
}

/** Builds one project, whose references have been built. */
export function buildMember(
  project: Project,
  { references }: Member,
  snapshot: Snapshot,
  role: "top" | "needed",
  onCompiled?: (compilation: Compilation) => void,
): BuildResult {
  const { location } = project;
  const { directory } = location;
  const { result, compiled } = examine(project, snapshot);
  const write = (files: Iterable<readonly [string, string]>): string[] =>
    [...files]
      .filter(([path, text]) => writeIfChanged(path, text))
      .map(([path]) => posix.relative(directory, path));
  if (!compiled) return { ...result, written: [] };

  const { compilation, config } = compiled;
  onCompiled?.(compilation);
  // A plain TypeScript project may share its folder with the one that references it.
  const isPlain = role === "needed" && compilation.analysis.model.components.own().length === 0;
  if (!result.ok) {
    const types = [`${directory}/${TYPES_FILE}`, compilation.analysis.types] as const;
    // Without any types, an editor would bury a first build's real errors under others.
    return { ...result, written: isPlain || existsSync(types[0]) ? [] : write([types]) };
  }

  const { emitted, sources, problems } = emit(compiled);
  if (problems.length > 0) {
    const diagnostics = [...result.diagnostics, ...compilation.locate(problems)];
    return { ...result, ok: false, diagnostics, written: [] };
  }
  const generated = isPlain ? [] : generatedFilesOf(compilation);
  const files = new Map([...emitted, ...generated, ...shippedFilesOf(compilation, config.options)]);
  if (!isPlain) prune(`${directory}/${SCHEMAS_FOLDER}`, files);
  // The output of a source that is gone could still be imported, or published.
  for (const path of lastOutputs(location)) if (!files.has(path)) rmSync(path, { force: true });
  const written = write(files);

  const paths = {
    inputs: inputsOf(compiled),
    outputs: files,
    references: references.map((one) => one.location),
    folders: config.folders,
  };
  const record = recordOf(location, paths, modulesOf(compiled, sources));
  // A file that was saved during the build is not in this output, so the record must not vouch for it.
  const isSettled = inputsOf(compiled).every((path) => snapshot.holdsFor(path));
  const text = jsonText(isSettled ? record : { ...record, compiler: "" });
  return {
    ...result,
    notes: isPlain ? [] : result.notes,
    written: [...written, ...write([[recordFileOf(location), text]])],
  };
}

interface Emitted {
  readonly emitted: ReadonlyMap<string, string>;
  /** The JavaScript file of each source file. */
  readonly sources: ReadonlyMap<string, string>;
  readonly problems: readonly Problem[];
}

function emit({ compilation, typed }: Compiled): Emitted {
  const emitted = new Map<string, string>();
  const sources = new Map<string, string>();
  const { diagnostics } = compiledEmit(compilation, typed(), (path, text, _mark, _onError, [source] = []) => {
    if (!path.endsWith(".tsbuildinfo")) emitted.set(path, text);
    if (source && /\.[cm]?jsx?$/.test(path)) sources.set(source.fileName, path);
  })();
  return { emitted, sources, problems: compilation.fromTypeScript(diagnostics) };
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
