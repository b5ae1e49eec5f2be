import { isDeepStrictEqual } from "node:util";
import ts from "typescript";
import type { ProjectConfig } from "./config.js";
import { ImportGraph } from "./imports.js";

/** What TypeScript asks of a host to find the files that imports name. */
const QUESTIONS = ["fileExists", "directoryExists", "getDirectories", "readFile", "realpath"] as const;
type Question = (typeof QUESTIONS)[number];

/**
 * Programs that follow each other, and share the work of resolving imports. That holds only while the options, and
 * every answer of the disk that went into it, are the same.
 */
export class ProgramSeries {
  readonly imports = new ImportGraph();
  private readonly answers = new Map(QUESTIONS.map((question) => [question, new Map<string, unknown>()]));
  private readonly resolutions: ts.ModuleResolutionCache;
  private readonly settings: string;
  private last: ts.Program | undefined;

  /** `isLoose` also finds what Node's rules refuse and a loader allows: imports without an extension, and folders. */
  constructor(
    config: ProjectConfig,
    private readonly isLoose: boolean,
  ) {
    this.settings = settingsOf(config, isLoose);
    this.resolutions = ts.createModuleResolutionCache(
      ts.sys.getCurrentDirectory(),
      (path) => path,
      config.options,
    );
  }

  /** The questions go through the host, so that its snapshot has them as if the imports were resolved afresh. */
  holdsFor(config: ProjectConfig, isLoose: boolean, host: ts.CompilerHost): boolean {
    if (settingsOf(config, isLoose) !== this.settings) return false;
    for (const [question, answers] of this.answers) {
      for (const [path, answer] of answers) {
        const now = host[question]?.(path);
        if (now !== answer && !isDeepStrictEqual(now, answer)) return false;
      }
    }
    return true;
  }

  next(rootNames: readonly string[], config: ProjectConfig, given: ts.CompilerHost): ts.Program {
    const { options, references } = config;
    const host = this.noting(given);
    const oldProgram = this.last;
    // A program that could not be finished may have taken parts of the last one.
    this.last = undefined;
    this.last = ts.createProgram({
      rootNames,
      options,
      projectReferences: references,
      oldProgram,
      host: {
        ...host,
        getModuleResolutionCache: () => this.resolutions,
        resolveModuleNameLiterals: (literals, importer, reference, _options, file) =>
          literals.map((literal) => {
            const resolve = (mode: ts.ResolutionMode): ts.ResolvedModuleWithFailedLookupLocations =>
              ts.resolveModuleName(literal.text, importer, options, host, this.resolutions, reference, mode);
            const strictly = resolve(
              ts.getModeForUsageLocation(file, literal, reference?.commandLine.options ?? options),
            );
            const found =
              strictly.resolvedModule || !this.isLoose ? strictly : resolve(ts.ModuleKind.CommonJS);
            if (found.resolvedModule) this.imports.add(file.fileName, found.resolvedModule.resolvedFileName);
            return found;
          }),
      },
    });
    return this.last;
  }

  private noting(host: ts.CompilerHost): ts.CompilerHost {
    const noted = (question: Question) => (path: string) => {
      const answer = host[question]?.(path);
      this.answers.get(question)?.set(path, answer);
      return answer;
    };
    const asked = QUESTIONS.filter((question) => question in host);
    return { ...host, ...Object.fromEntries(asked.map((question) => [question, noted(question)])) };
  }
}

function settingsOf({ options, references }: ProjectConfig, isLoose: boolean): string {
  return JSON.stringify([options, references, isLoose]);
}
