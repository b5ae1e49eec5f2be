import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import ts from "typescript";
import type { Problem } from "../../diagnostics/problem.js";
import type { Analysis } from "../../project/analyse.js";
import { type ProjectConfig, readConfig } from "../../project/config.js";
import { locateProject, type ProjectLocation, withForwardSlashes } from "../../project/locate.js";
import { type CompileOptions, inputsOf, Project } from "../../project/project.js";
import { problemsByFile } from "../editor/file-problems.js";
import { Stamps } from "../editor/stamps.js";

export interface Linted {
  readonly analysis: Analysis;
  readonly problems: ReadonlyMap<string, readonly Problem[]>;
  readonly stamps: Stamps;
}

/** A project that outlives one file's linting, and in an editor many changes on disk. */
export class LintedProject {
  private readonly project: Project;
  private read: { readonly config: ProjectConfig; readonly stamps: Stamps } | undefined;
  private saved: (Linted & { readonly config: ProjectConfig }) | undefined;

  constructor(private readonly location: ProjectLocation) {
    this.project = new Project(location);
  }

  get config(): ProjectConfig {
    if (!this.read?.stamps.areCurrent()) {
      const config = readConfig(this.location);
      const folders = Object.entries(config.folders).flatMap(([folder, isDeep]) =>
        isDeep ? foldersUnder(folder) : [folder],
      );
      this.read = { config, stamps: new Stamps([...config.files, ...folders]) };
    }
    return this.read.config;
  }

  /** The project with this text in the file. All the files that are as on disk share one compilation. */
  with(file: string, text: string): Linted {
    const { config } = this;
    const onDisk = ts.sys.readFile(file);
    if (onDisk !== text) {
      return this.compile({
        overlay: new Map([[file, text]]),
        extraFiles: onDisk === undefined ? [file] : [],
      });
    }
    const isCurrent = ({ analysis, stamps }: Linted): boolean =>
      (analysis.program.getSourceFile(file)?.text ?? text) === text && stamps.areCurrent();
    if (this.saved?.config !== config || !isCurrent(this.saved)) this.saved = { ...this.compile({}), config };
    return this.saved;
  }

  private compile(options: CompileOptions): Linted {
    const compiled = this.project.compile({ ...options, isUntyped: true });
    const { compilation } = compiled;
    const stamps = new Stamps(inputsOf(compiled));
    return { analysis: compilation.analysis, problems: problemsByFile(compilation), stamps };
  }
}

const projects = new Map<string, LintedProject>();

export function projectAt(location: ProjectLocation): LintedProject {
  const project = projects.get(location.configFile) ?? new LintedProject(location);
  projects.set(location.configFile, project);
  return project;
}

/** That of the nearest `tsconfig.json`, or the project that it refers to and that lists the file. */
export function projectOf(file: string): LintedProject | undefined {
  const configFile = ts.findConfigFile(dirname(file), existsSync);
  if (configFile === undefined) return undefined;
  const nearest = projectAt(locateProject(configFile));
  // A set visits what is added while it is iterated, and each project once.
  const candidates = new Set([nearest]);
  for (const candidate of candidates) {
    const { fileNames, references = [] } = candidate.config;
    if (fileNames.includes(file)) return candidate;
    for (const location of references.map(({ path }) => locateProject(path))) {
      if (location.exists) candidates.add(projectAt(location));
    }
  }
  return nearest;
}

/** The path that the compiler knows a file by, even one that is not saved yet. */
export function realPathOf(path: string): string {
  const real = existsSync(path) ? realpathSync.native(path) : undefined;
  return withForwardSlashes(
    real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path))),
  );
}

function foldersUnder(folder: string): string[] {
  const names = ts.sys
    .getDirectories(folder)
    .filter((name) => name !== "node_modules" && !name.startsWith("."));
  return [folder, ...names.flatMap((name) => foldersUnder(`${folder}/${name}`))];
}
