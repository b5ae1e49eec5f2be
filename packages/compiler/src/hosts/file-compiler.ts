import { statSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { eraseDecorators } from "../emit/transformer.js";
import { sourceFilesOf } from "../project/analyse.js";
import { TYPES_FILE } from "../project/layout.js";
import type { ProjectLocation } from "../project/locate.js";
import { type Compiled, Project } from "../project/project.js";
import { writeIfChanged } from "../project/write-files.js";
import { inputsOf } from "./build.js";

export interface CompiledFile {
  readonly code: string;
  readonly map: string;
}

/**
 * Compiles a project for hosts that ask for one file at a time. It does not check types, and it emits despite
 * errors: each class carries its own, and `createApp` throws them.
 */
export class FileCompiler {
  private readonly project: Project;
  private readonly extraFiles = new Set<string>();
  private compiled: Compiled | undefined;
  private stamps = new Map<string, string>();

  constructor(location: ProjectLocation) {
    this.project = new Project(location);
  }

  /** Every file that the current output depends on. */
  get inputs(): string[] {
    return [...this.stamps.keys()];
  }

  /** The files that hold components, and a fingerprint of what is attached to each. */
  attachments(): Map<string, string> {
    const { compilation } = this.current();
    return new Map(
      sourceFilesOf(compilation.analysis.program).flatMap(({ fileName }) => {
        const rewrites = compilation.rewritesOf(fileName);
        return rewrites ? [[fileName, rewrites.map(({ entry }) => entry).join()]] : [];
      }),
    );
  }

  /** Compiles again at the next request if any input has changed on disk, or if `force` says that one has. */
  refresh(force = false): void {
    if (force || [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp)) this.compiled = undefined;
  }

  /** Returns `undefined` for a file without components, unless `always` is set. */
  compile(path: string, text: string, always = false): CompiledFile | undefined {
    const source = text.replace(/^\uFEFF/, "");
    const textIn = ({ compilation }: Compiled): string | undefined =>
      compilation.analysis.program.getSourceFile(path)?.text;
    let compiled = this.current();
    // A file outside the tsconfig, such as a test, can hold components only if it has a decorator.
    if (
      textIn(compiled) !== source &&
      (textIn(compiled) !== undefined || /^\s*(export\s+)?@/m.test(source))
    ) {
      this.extraFiles.add(path);
      compiled = this.recompile(new Map([[path, source]]));
    }
    const rewrites = compiled.compilation.rewritesOf(path);
    if (!rewrites && !always) return undefined;

    const {
      experimentalDecorators,
      emitDecoratorMetadata,
      useDefineForClassFields,
      verbatimModuleSyntax,
      jsx,
      jsxImportSource,
      target,
    } = compiled.config.options;
    const { outputText, sourceMapText = "" } = ts.transpileModule(source, {
      fileName: path,
      transformers: { before: [eraseDecorators(() => rewrites)] },
      compilerOptions: {
        ...{ experimentalDecorators, emitDecoratorMetadata, verbatimModuleSyntax, jsx, jsxImportSource },
        useDefineForClassFields:
          useDefineForClassFields ?? (target === undefined || target >= ts.ScriptTarget.ES2022),
        // Another library's decorators have to be lowered too, since no engine runs them yet.
        target: ts.ScriptTarget.ES2022,
        module: ts.ModuleKind.ESNext,
        sourceMap: true,
        inlineSources: true,
      },
    });
    const comment = `//# sourceMappingURL=${encodeURI(posix.basename(path).replace(/\.([cm]?)tsx?$/, ".$1js"))}.map`;
    return { code: outputText.replace(comment, ""), map: sourceMapText };
  }

  private current(): Compiled {
    return this.compiled ?? this.recompile();
  }

  private recompile(overlay?: ReadonlyMap<string, string>): Compiled {
    const extraFiles = [...this.extraFiles].filter((path) => !!overlay?.has(path) || stampOf(path) !== "");
    const compiled = this.project.compile({ extraFiles, overlay });
    const { analysis, location } = compiled.compilation;
    this.compiled = compiled;
    this.stamps = new Map(inputsOf(compiled).map((path) => [path, stampOf(path)]));
    // Types for files outside the tsconfig would not resolve in it, and would differ from those of a build.
    if (extraFiles.length === 0 && analysis.isChecked && compiled.compilation.syntaxProblems().length === 0) {
      writeIfChanged(`${location.directory}/${TYPES_FILE}`, analysis.types);
    }
    return compiled;
  }
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.size}` : "";
}
