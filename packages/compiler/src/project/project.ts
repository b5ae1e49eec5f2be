import ts from "typescript";
import { analyse } from "./analyse.js";
import { Compilation } from "./compilation.js";
import { type ProjectConfig, readConfig } from "./config.js";
import { TYPES_FILE } from "./layout.js";
import type { ProjectLocation } from "./locate.js";
import { createHost, type ParseCache } from "./program-host.js";
import { readPromptFile } from "./prompt-file.js";

export interface CompileOptions {
  /** Files to compile that the tsconfig does not list, such as tests. */
  readonly extraFiles?: readonly string[];
  /** Unsaved text, by path, to use in place of what is on disk. */
  readonly overlay?: ReadonlyMap<string, string>;
}

export interface Compiled {
  readonly config: ProjectConfig;
  readonly compilation: Compilation;
  /** The program with today's generated types in it, for type checking and emitting. */
  readonly typed: () => ts.Program;
}

/** A project on disk. Compiling it again parses only the files that have changed. */
export class Project {
  private readonly cache: ParseCache = new Map();
  private types: string | undefined;

  constructor(readonly location: ProjectLocation) {}

  compile({ extraFiles = [], overlay }: CompileOptions = {}): Compiled {
    const { location } = this;
    const config = readConfig(location);
    const typesFile = `${location.directory}/${TYPES_FILE}`;
    const readFile = (path: string): string | undefined => overlay?.get(path) ?? ts.sys.readFile(path);
    const programWith = (types: string): ts.Program =>
      ts.createProgram({
        rootNames: [...new Set([...config.fileNames, ...extraFiles, typesFile])],
        options: config.options,
        projectReferences: config.references,
        host: createHost(config.options, this.cache, (path) => (path === typesFile ? types : readFile(path))),
      });

    // Reading does not need the generated types. Starting from the last ones saves a second program if they hold.
    const guess = this.types ?? readFile(typesFile) ?? "";
    let program = programWith(guess);
    const analysis = analyse(program, {
      directory: location.directory,
      readFile,
      readPrompt: readPromptFile,
    });
    this.types = analysis.types;
    const typed = (): ts.Program => {
      if (program.getSourceFile(typesFile)?.text !== analysis.types) program = programWith(analysis.types);
      return program;
    };
    return { config, compilation: new Compilation(analysis, location, readFile), typed };
  }
}
