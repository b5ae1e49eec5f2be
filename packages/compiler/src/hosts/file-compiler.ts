import { known } from "@agboss/core";
import ts from "typescript";
import { Locator, typeScriptProblem } from "../diagnostics/problem.js";
import { TYPES_FILE } from "../project/layout.js";
import type { ProjectLocation } from "../project/locate.js";
import { type CompileOptions, type Compiled, Project } from "../project/project.js";
import type { Member, Members } from "../project/references.js";
import type { Snapshot } from "../project/snapshot.js";
import { writeIfChanged } from "../project/write-files.js";
import { scan } from "../read/discover.js";
import { acrossMembers, type CheckResult } from "./build.js";
import {
  type CompiledFile,
  emitFile,
  errorOf,
  type ModuleFormat,
  perFileOptions,
  transpileFile,
} from "./emit-file.js";
import { projectFailure } from "./examine.js";

/**
 * Compiles a project for hosts that ask for one file at a time. It does not check types, and it emits despite
 * errors: each class carries its own, and `createApp` throws them.
 */
export class FileCompiler {
  private readonly project: Project;
  private plan: { members: Members; snapshots: Snapshot[] } | undefined;
  /** By tsconfig file; or by source file, for one that no project holds, or not with the text that was given. */
  private readonly compilations = new Map<string, Compiled>();

  /** `adjust` gives the compiler options that the host needs in place of the project's. */
  constructor(
    location: ProjectLocation,
    private readonly adjust: (options: ts.CompilerOptions) => ts.CompilerOptions = () => ({}),
  ) {
    if (!location.exists) {
      const message = `There is no ${location.configFile}.`;
      throw errorOf(projectFailure(location, "config.missing-tsconfig", message));
    }
    this.project = new Project(location);
  }

  /** Every file that the output so far depends on. */
  get inputs(): string[] {
    const snapshots = [...this.compilations.values()].map(({ snapshot }) => snapshot);
    return [...new Set([...(this.plan?.snapshots ?? []), ...snapshots].flatMap(({ files }) => files))];
  }

  /** Forgets whatever no longer matches the disk. */
  refresh(): void {
    if (this.plan && !this.plan.snapshots.every((snapshot) => snapshot.isCurrent())) {
      this.plan = undefined;
      this.compilations.clear();
    }
    for (const [key, compiled] of this.compilations) {
      if (!compiled.snapshot.isCurrent()) this.compilations.delete(key);
    }
  }

  /** The options of the project that a file belongs to. */
  optionsFor(path: string): ts.CompilerOptions {
    const { options } = this.memberOf(path).config;
    return { ...options, ...this.adjust(options) };
  }

  /** The source file that an import names, by `paths`, by its `.js` name or without an extension. */
  resolve(specifier: string, importer: string): string | undefined {
    const options = {
      ...this.optionsFor(importer),
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
    const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, ts.sys);
    const path = resolvedModule?.isExternalLibraryImport ? undefined : resolvedModule?.resolvedFileName;
    if (path === undefined || !/\.d\.[cm]?ts$/.test(path)) return path;
    const described = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
    return ts.sys.fileExists(described) ? described : undefined;
  }

  /** What the compiler attaches to a file's classes. When it differs, the file has to be compiled again. */
  attachmentsOf(path: string, text: string): string {
    const rewrites = this.compiledWith(path, withoutMark(text)).compilation.rewritesOf(path);
    return rewrites?.map(({ entry }) => entry).join() ?? "";
  }

  /** `format` is needed only where the module system is not the one that the project gives the file. */
  compile(path: string, text: string, format?: ModuleFormat): CompiledFile {
    const source = withoutMark(text);
    const isListed = this.memberOf(path).config.fileNames.includes(path);
    // Compiling a file that the project does not list takes a program of its own, which only components need.
    if (!isListed && !hasDecorators(path, source)) {
      return transpileFile(path, source, this.optionsFor(path), format);
    }
    const compiled = this.compiledWith(path, source);
    refuseUnloadable(compiled, path);
    return emitFile(compiled, path, format);
  }

  private compiledWith(path: string, source: string): Compiled {
    const member = this.memberOf(path);
    const holds = ({ compilation: { analysis, location } }: Compiled): boolean =>
      location.configFile === member.location.configFile &&
      analysis.program.getSourceFile(path)?.text === source;
    // A host may ask for a changed file before its watcher has told us of the change.
    if (![...this.compilations.values()].some(holds)) this.refresh();
    const existing = [this.compileWhole(member), ...this.compilations.values()].find(holds);
    return existing ?? this.compileAlone(member, path, source);
  }

  private compileWhole(member: Member): Compiled {
    const { configFile, directory } = member.location;
    let compiled = this.compilations.get(configFile);
    if (!compiled) {
      compiled = this.compileMember(member, {});
      this.compilations.set(configFile, compiled);
      const { compilation } = compiled;
      if (compilation.analysis.isChecked && compilation.syntaxProblems().length === 0) {
        writeTypes(`${directory}/${TYPES_FILE}`, compilation.analysis.types);
      }
    }
    return compiled;
  }

  /** A class's part depends only on what its file imports, so the rest of the project is not read again. */
  private compileAlone(member: Member, path: string, source: string): Compiled {
    const compiled = this.compileMember(member, {
      extraFiles: [path],
      overlay: new Map([[path, source]]),
      alone: true,
    });
    // The overlay stood in for the file, but an edit to it still makes this compilation stale.
    compiled.snapshot.readFile(path);
    this.compilations.set(path, compiled);
    return compiled;
  }

  private compileMember({ location }: Member, options: CompileOptions): Compiled {
    return this.project
      .at(location)
      .compile({ ...options, forLoader: (own) => ({ ...perFileOptions(own), ...this.adjust(own) }) });
  }

  private memberOf(path: string): Member {
    if (!this.plan) {
      const snapshots: Snapshot[] = [];
      const { result, members } = acrossMembers(this.project, snapshots, ({ location, config }) => ({
        ...configResult(location, config.errors),
        written: [],
      }));
      if (!result.ok) throw errorOf(result);
      this.plan = { members, snapshots };
    }
    const { tops, needed } = this.plan.members;
    const all = [...tops, ...needed];
    const around = all
      .filter(({ location }) => path.startsWith(`${location.directory}/`))
      .sort((a, b) => b.location.directory.length - a.location.directory.length);
    const member = all.find(({ config }) => config.fileNames.includes(path)) ?? around[0] ?? tops[0];
    return known(member, "a project to compile");
  }
}

/** Whether a file needs this compiler: it has components, or another library's decorators to lower. */
export function hasDecorators(path: string, text: string): boolean {
  return (
    text.includes("@") && scan(ts.createSourceFile(path, text, ts.ScriptTarget.Latest)).classes.length > 0
  );
}

/**
 * Errors that would never reach `createApp`: a file that imports what agboss does not have cannot load, and with a
 * chain that is too long no class was read.
 */
function refuseUnloadable({ compilation }: Compiled, path: string): void {
  const { problems, isChecked } = compilation.analysis;
  const fatal = problems.filter(
    ({ code, owner, span }) =>
      !isChecked || (code === "option.not-built" && owner === undefined && span.file === path),
  );
  if (fatal.length === 0) return;
  const { directory } = compilation.location;
  throw errorOf({ directory, diagnostics: compilation.locate(fatal) });
}

function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

/** "No inputs were found" does not stop a loader, which may be asked only for files that the tsconfig leaves out. */
const NO_INPUTS = [18002, 18003];

function configResult(
  { directory, configFile }: ProjectLocation,
  errors: readonly ts.Diagnostic[],
): CheckResult {
  const locator = new Locator(directory, (path) => ts.sys.readFile(path));
  const diagnostics = errors
    .filter(({ code }) => !NO_INPUTS.includes(code))
    .map((error) => locator.diagnosticOf(typeScriptProblem(error, configFile)));
  return { ok: diagnostics.length === 0, directory, diagnostics, notes: [] };
}

function writeTypes(path: string, text: string): void {
  try {
    writeIfChanged(path, text);
  } catch {
    // The types are only for editors here, and sources have to run from a read-only folder too.
  }
}
