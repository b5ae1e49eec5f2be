import { posix } from "node:path";
import type ts from "typescript";
import type { Problem } from "../../diagnostics/problem.js";
import type { Analysis } from "../../project/analyse.js";
import type { Compilation } from "../../project/compilation.js";
import type { ProjectConfig } from "../../project/config.js";
import { TYPES_FILE } from "../../project/layout.js";
import { Project } from "../../project/project.js";
import { writeIfChanged } from "../../project/write-files.js";
import { problemsByFile } from "./file-problems.js";
import { GeneratedTypes } from "./generated-types.js";
import { attempt, log, type Server } from "./server.js";
import { Stamps } from "./stamps.js";
import { Watchers } from "./watchers.js";

const IMPORTS_AGBOSS = /\b(from|import)\s*["']agboss["'/]/;

/** What the compiler makes of the text in the editor. */
export interface Checked {
  readonly analysis: Analysis;
  readonly typesFile: string;
  problemsIn(fileName: string): readonly Problem[];
  isWorthReporting(diagnostic: ts.Diagnostic): boolean;
}

/** Keeps a compilation, and the generated types, in step with one of the editor's projects. */
export class EditedProject {
  private readonly compiler: Project;
  private readonly types: GeneratedTypes;
  /** For what the compiler reads and the editor does not: prompt files and libraries' manifests. */
  private readonly otherInputs: Watchers;
  /** The server is not told of a save, so the files with unsaved text are watched. */
  private readonly unsavedFiles: Watchers;
  private version: string | undefined;
  private options: unknown;
  /** It is read again when the editor has other options or other files. */
  private config: ProjectConfig | undefined;
  private texts: ReadonlyMap<string, string> = new Map();
  private stamps: Stamps | undefined;
  private checked: Checked | undefined;
  private lastTypes: string | undefined;

  constructor(private readonly server: Server) {
    // Links are not resolved: the paths have to be those that the editor uses.
    const configFile = server.project.getProjectName();
    const directory = posix.dirname(configFile);
    this.compiler = new Project({ configFile, directory, exists: true });
    this.types = new GeneratedTypes(server, `${directory}/${TYPES_FILE}`);
    this.otherInputs = new Watchers(server, () => {
      this.stamps = undefined;
      server.project.refreshDiagnostics();
    });
    this.unsavedFiles = new Watchers(server, () => {
      this.saveTypes(this.compiler.compile({ isUntyped: true }).compilation);
    });
  }

  /** Compiles if anything has changed. There is no result for a project that does not use agboss. */
  current(): Checked | undefined {
    const hasChanged = this.takeChanges();
    if (hasChanged || !this.stamps?.areCurrent()) this.compile();
    if (this.checked && this.lastTypes !== undefined) this.types.show(this.lastTypes);
    return this.checked;
  }

  /** Whether a file's decorators, which its types follow from, are as they were last compiled. */
  knowsDecoratorsIn(fileName: string, text: string): boolean {
    const analysis = this.checked?.analysis;
    const file = analysis?.program.getSourceFile(fileName);
    if (!analysis || !file) return false;
    return [...analysis.model.sites.values()].every(
      ({ decorator }) =>
        decorator?.file !== file.fileName || text.includes(file.text.slice(decorator.start, decorator.end)),
    );
  }

  close(): void {
    this.otherInputs.watch([]);
    this.unsavedFiles.watch([]);
  }

  /** The version also moves when the generated types do, which is no reason to compile. */
  private takeChanges(): boolean {
    const { project, service } = this.server;
    const files = service.getProgram()?.getSourceFiles() ?? [];
    if (project.getProjectVersion() === this.version) return false;
    const before = { texts: this.texts, options: this.options };
    this.version = project.getProjectVersion();
    this.options = project.getCompilationSettings();
    this.texts = new Map(
      files.flatMap(({ fileName, text }) => (fileName === this.types.path ? [] : [[fileName, text]])),
    );
    const changed = [...this.texts].filter(([path, text]) => before.texts.get(path) !== text);
    const isSameProject =
      before.options === this.options &&
      before.texts.size === this.texts.size &&
      changed.every(([path]) => before.texts.has(path));
    if (!isSameProject) this.config = undefined;
    return !isSameProject || changed.length > 0;
  }

  private compile(): void {
    const { server, texts } = this;
    // If compiling fails, nothing stale is shown, and it is not tried again on the same text.
    this.checked = undefined;
    this.stamps = new Stamps([]);
    if (![...texts].some(([path, text]) => !path.includes("/node_modules/") && IMPORTS_AGBOSS.test(text))) {
      this.close();
      return;
    }
    const startedAt = performance.now();
    const { compilation, config } = this.compiler.compile({
      overlay: texts,
      isUntyped: true,
      config: this.config,
    });
    this.config = config;
    const { analysis } = compilation;
    const { program, prompts, listings, libraries } = analysis;
    const problems = problemsByFile(compilation);
    this.checked = {
      analysis,
      typesFile: this.types.path,
      problemsIn: (fileName) => problems.get(program.getSourceFile(fileName)?.fileName ?? fileName) ?? [],
      isWorthReporting:
        compilation.syntaxProblems().length > 0 ? () => true : compilation.worthReporting(program),
    };
    if (this.lastTypes === undefined || isWhole(compilation)) this.lastTypes = analysis.types;

    const others = [...prompts.keys(), ...listings.keys(), ...libraries];
    this.stamps = new Stamps(others);
    this.otherInputs.watch(others);
    const unsaved = [...texts].flatMap(([path, text]) => (this.isUnsaved(path, text) ? [path] : []));
    this.unsavedFiles.watch(unsaved);
    if (unsaved.length === 0) this.saveTypes(compilation);
    log(
      server,
      `Compiled ${server.project.getProjectName()} in ${Math.round(performance.now() - startedAt)} ms`,
    );
  }

  private isUnsaved(path: string, text: string): boolean {
    const { project, host } = this.server;
    const isOpen = project.projectService.getScriptInfo(path)?.isScriptOpen() ?? false;
    return isOpen && host.readFile(path) !== text.replace(/^\uFEFF/, "");
  }

  private saveTypes(compilation: Compilation): void {
    const { path } = this.types;
    if (isWhole(compilation)) {
      attempt(this.server, `Writing ${path}`, () => writeIfChanged(path, compilation.analysis.types));
    }
  }
}

/** Half-typed syntax can hide a class, whose types would then come and go with each keystroke. */
function isWhole(compilation: Compilation): boolean {
  return compilation.analysis.isChecked && compilation.syntaxProblems().length === 0;
}
