import { posix } from "node:path";
import ts from "typescript";
import { analyse, type Analysis, type Files } from "./analyse.js";
import { affectedFiles } from "./changes.js";
import { Compilation } from "./compilation.js";
import { type ProjectConfig, readConfig } from "./config.js";
import { environmentFileOf, OUTPUT_FOLDER, TYPES_FILE } from "./layout.js";
import type { ProjectLocation } from "./locate.js";
import { createHost, type ParseCache } from "./program-host.js";
import { ProgramSeries } from "./programs.js";
import { Snapshot } from "./snapshot.js";

export interface CompileOptions {
  /** Files to compile that the tsconfig does not list, such as tests. */
  readonly extraFiles?: readonly string[];
  /** Unsaved text, by path, to use in place of what is on disk. */
  readonly overlay?: ReadonlyMap<string, string>;
  /** Compiles only `extraFiles` and what they import. */
  readonly alone?: boolean;
  /** For a host that loads modules itself: the options that it needs in place of the project's. */
  readonly forLoader?: (options: ts.CompilerOptions) => ts.CompilerOptions;
  /** For a host that checks no types itself: the program is made without the generated ones, until it is `typed`. */
  readonly isUntyped?: boolean;
  /** For a host that knows the tsconfig, and the files that it lists, to be as they were read. */
  readonly config?: ProjectConfig | undefined;
  /** Takes note of what is read, even if compiling fails. */
  readonly snapshot?: Snapshot;
}

export interface Compiled {
  readonly config: ProjectConfig;
  readonly compilation: Compilation;
  /** The program with today's generated types in it, for type checking and emitting. */
  readonly typed: () => ts.Program;
  readonly snapshot: Snapshot;
}

/** A project on disk. Compiling it again parses only the files that have changed, and reads only what they affect. */
export class Project {
  private readonly cache: ParseCache = new Map();
  private types: string | undefined;
  private series: ProgramSeries | undefined;
  /** The last analysis of a program of that series. */
  private last: Analysis | undefined;

  constructor(
    readonly location: ProjectLocation,
    private readonly relatives = new Map<string, Project>(),
  ) {
    relatives.set(location.configFile, this);
  }

  /** This project, or one that it references. Each is kept, with its parsed files. */
  at(location: ProjectLocation): Project {
    return this.relatives.get(location.configFile) ?? new Project(location, this.relatives);
  }

  compile(given: CompileOptions = {}): Compiled {
    const { extraFiles = [], overlay, alone, forLoader, snapshot = new Snapshot() } = given;
    const { location } = this;
    const config = given.config ?? readConfig(location, snapshot);
    const { options } = config;
    Object.assign(options, forLoader?.(options));
    const typesFile = `${location.directory}/${TYPES_FILE}`;
    const listed = alone ? config.fileNames.filter((name) => /\.d\.[cm]?ts$/.test(name)) : config.fileNames;
    const rootNames = [...new Set([...listed, ...extraFiles, typesFile])];
    const hostWith = (types: string): ts.CompilerHost =>
      createHost(options, this.cache, snapshot, new Map(overlay).set(typesFile, types));
    const programWith = (host: ts.CompilerHost): ts.Program => {
      const created = series.next(rootNames, config, host);
      snapshot.forget(`${location.directory}/${OUTPUT_FOLDER}`);
      return created;
    };

    // Reading does not need the generated types. Starting from the last ones saves a second program if they hold.
    const isUntyped = given.isUntyped ?? !!forLoader;
    const host = hostWith(isUntyped ? "" : (this.types ?? ts.sys.readFile(typesFile) ?? ""));
    const series = this.seriesFor(config, !!forLoader, host);
    let program = programWith(host);
    const readFile = (path: string): string | undefined => overlay?.get(path) ?? snapshot.readFile(path);
    const files: Files = {
      directory: location.directory,
      readFile,
      readPrompt: (path) => {
        const text = overlay?.get(path);
        return text === undefined ? snapshot.readPrompt(path) : { kind: "text", text };
      },
      listFolder: (path) => {
        const unsaved = [...(overlay?.keys() ?? [])].filter((file) => posix.dirname(file) === path);
        const saved = snapshot.listFolder(path);
        if (unsaved.length === 0) return saved;
        return [...new Set([...(saved ?? []), ...unsaved.map((file) => posix.basename(file))])].sort();
      },
    };
    const { last } = this;
    const isAffected = last && affectedFiles(last.program, program, series.imports);
    const analysis = analyse(program, files, isAffected && { analysis: last, isAffected });
    this.last = analysis;
    // No source imports an environment's file, so a program that is not the whole folder may lack it.
    const lacking = environmentFilesOf(analysis).filter(
      (path) => !program.getSourceFile(path) && !extraFiles.includes(path),
    );
    if (lacking.length > 0) {
      return this.compile({ ...given, snapshot, extraFiles: [...extraFiles, ...lacking] });
    }
    this.types = analysis.types;
    const typed = (): ts.Program => {
      if (program.getSourceFile(typesFile)?.text !== analysis.types) {
        program = programWith(hostWith(analysis.types));
      }
      return program;
    };
    return { config, compilation: new Compilation(analysis, location, readFile), typed, snapshot };
  }

  private seriesFor(config: ProjectConfig, isLoose: boolean, host: ts.CompilerHost): ProgramSeries {
    if (this.series?.holdsFor(config, isLoose, host)) return this.series;
    this.last = undefined;
    return (this.series = new ProgramSeries(config, isLoose));
  }
}

function environmentFilesOf({ listings }: Analysis): string[] {
  return [...listings].flatMap(([folder, names = []]) =>
    names.filter(environmentFileOf).map((name) => `${folder}/${name}`),
  );
}

/** Every file or folder whose change can change the build, but for what is installed. */
export function inputsOf({ config, compilation: { analysis, location } }: Compiled): string[] {
  const { program, prompts, listings, libraries } = analysis;
  const sources = program
    .getSourceFiles()
    .filter(
      (file) => !program.isSourceFileFromExternalLibrary(file) && !program.isSourceFileDefaultLibrary(file),
    );
  const own = sources
    .map(({ fileName }) => fileName)
    .filter((path) => !path.endsWith(TYPES_FILE) && !path.includes("/node_modules/"));
  return [
    ...config.files,
    `${location.directory}/package.json`,
    ...own,
    ...prompts.keys(),
    ...listings.keys(),
    ...libraries,
  ];
}
