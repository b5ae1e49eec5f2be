import type { BuildError, Manifest } from "@agboss/core";
import type ts from "typescript";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { besideTypeScript, echoTest } from "../diagnostics/precedence.js";
import { inOrder, Locator, type Problem, typeScriptProblem } from "../diagnostics/problem.js";
import { featuresOf } from "../emit/features.js";
import { manifestOf } from "../emit/manifest.js";
import type { ClassRewrite } from "../emit/transformer.js";
import { type Analysis, sourceFilesOf } from "./analyse.js";
import type { ProjectLocation } from "./locate.js";

/** "This import of a `.ts` file will not be rewritten", which holds for TypeScript's emit and not for ours. */
const NOT_REWRITTEN = ["TS2876", "TS2877", "TS2878"];

/** An analysis, and what hosts derive from it, each worked out when first asked for. */
export class Compilation {
  readonly locator: Locator;
  private cachedManifest: Manifest | undefined;
  private cachedSyntax: readonly Problem[] | undefined;
  private cachedRewrites: Map<string, ClassRewrite[]> | undefined;

  constructor(
    readonly analysis: Analysis,
    readonly location: ProjectLocation,
    readFile: (path: string) => string | undefined,
  ) {
    this.locator = new Locator(location.directory, (path) => {
      const prompt = analysis.prompts.get(path);
      return prompt?.kind === "text"
        ? prompt.text
        : (analysis.program.getSourceFile(path)?.text ?? readFile(path));
    });
  }

  get manifest(): Manifest {
    return (this.cachedManifest ??= manifestOf(this.analysis.model.components));
  }

  locate(problems: readonly Problem[]): Diagnostic[] {
    return inOrder(problems).map((problem) => this.locator.diagnosticOf(problem));
  }

  syntaxProblems(): readonly Problem[] {
    const { program } = this.analysis;
    return (this.cachedSyntax ??= this.fromTypeScript(
      sourceFilesOf(program).flatMap((file) => program.getSyntacticDiagnostics(file)),
    ));
  }

  /**
   * Ours and TypeScript's together, each mistake once. `typed` is the program with today's generated types.
   * After a syntax error, whatever else is found is likely its echo.
   */
  allProblems(typed: () => ts.Program): Problem[] {
    const { problems, isChecked } = this.analysis;
    const syntax = this.syntaxProblems();
    if (syntax.length > 0 || !isChecked) return [...(syntax.length > 0 ? syntax : problems)];

    const program = typed();
    const diagnostics = [
      ...program.getOptionsDiagnostics(),
      ...program.getGlobalDiagnostics(),
      ...program.getSemanticDiagnostics(),
    ];
    const theirs = this.fromTypeScript(diagnostics.filter(this.worthReporting(program)));
    return [...besideTypeScript(problems, theirs.length > 0), ...theirs];
  }

  /** Whether one of TypeScript's errors says something that ours do not. */
  worthReporting(program: ts.Program): (diagnostic: ts.Diagnostic) => boolean {
    const { problems, model } = this.analysis;
    const isEcho = echoTest(problems, model, program);
    return (diagnostic) => {
      const problem = typeScriptProblem(diagnostic, this.location.configFile);
      // The generated types are only ever wrong because of a mistake that is reported at its source.
      const isGenerated = problems.length > 0 && problem.span.file.includes("/.agboss/");
      return !isGenerated && !isEcho(problem) && !NOT_REWRITTEN.includes(problem.code);
    };
  }

  /** What the transformer does to a file. A class with errors carries them, for hosts that emit regardless. */
  rewritesOf(file: string): readonly ClassRewrite[] | undefined {
    return (this.cachedRewrites ??= this.planRewrites()).get(file);
  }

  fromTypeScript(diagnostics: readonly ts.Diagnostic[]): Problem[] {
    return diagnostics.map((diagnostic) => typeScriptProblem(diagnostic, this.location.configFile));
  }

  private planRewrites(): Map<string, ClassRewrite[]> {
    const { model, problems } = this.analysis;
    const failures = [...problems, ...this.syntaxProblems()].filter(({ severity }) => severity === "error");
    const rewrites = new Map<string, ClassRewrite[]>();
    for (const { part } of model.components.own()) {
      const site = model.sites.get(part.id);
      if (!site) continue;
      const { file } = site.whole;
      // An error that belongs to no class, such as an import cycle, is carried by the classes of its file.
      const carried = failures.filter(({ owner, span }) =>
        owner === undefined ? span.file === file : owner === part.id,
      );
      const errors = this.locate(carried).map(({ code, message, file: path, line, column }): BuildError => ({
        code,
        message,
        file: path,
        line,
        column,
      }));
      const entry = JSON.stringify({
        ...this.manifest.components[part.id],
        ...(errors.length > 0 && { errors }),
      });
      const environments = part.kind === "application" ? part.environment?.environments : undefined;
      rewrites.set(file, [
        ...(rewrites.get(file) ?? []),
        { site, entry, environments, features: featuresOf(part, model.components) },
      ]);
    }
    return rewrites;
  }
}
