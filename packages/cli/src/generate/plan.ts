import { existsSync } from "node:fs";
import type { Component } from "@agboss/compiler";
import type { ComponentId } from "@agboss/core";
import { CommandError } from "../failure.js";
import { shownPath } from "../terminal/paths.js";
import { DecoratorOptions } from "./source/decorator-options.js";
import { addImport, importedAs, removeImport, usedImports } from "./source/edit-imports.js";
import { EditedFile } from "./source/edited-file.js";
import type { Export, Use } from "./source/imports.js";
import { moduleText } from "./source/new-module.js";
import { defaultStyle, isSourcePath, type Style } from "./source/style.js";
import type { Survey } from "./survey.js";
import type { FileChange } from "./write-changes.js";

/** Everything that one command would write, held in memory. */
export class Plan {
  /** Where the component was wired, and what is left for the user to do. */
  readonly notes: string[] = [];
  private readonly created = new Map<string, string>();
  private readonly opened = new Map<string, { file: EditedFile; imports: Map<string, Export> }>();
  private style: Style;
  private extension = ".ts";

  constructor(
    private readonly survey: Survey,
    private readonly mayOverwrite: boolean,
  ) {
    this.style = defaultStyle(survey.compiled.config.options);
  }

  /** New files are written as this component's file is. */
  imitate({ span }: Component): void {
    this.style = this.open(span.file).style;
    this.extension = /\.[cm]ts$/.exec(span.file)?.[0] ?? ".ts";
  }

  /** Claims the names of a new class, for a file given without its extension. */
  declare(className: string, file: string, nodeName?: string): Export {
    const from = file + this.extension;
    this.checkFree(from);
    for (const { part, span } of this.survey.analysis.model.components.own()) {
      const hasName =
        nodeName !== undefined && part.kind !== "application" && "name" in part && part.name === nodeName;
      if (span.file === from || (part.className !== className && !hasName)) continue;
      throw new CommandError(
        `${shownPath(span.file)} already has ${hasName ? nodeName : `a class ${className}`}.`,
        { fix: "Choose another name." },
      );
    }
    return { name: className, from };
  }

  /** Adds the source file of some declared classes. */
  module(classes: readonly [Export, ...Export[]], body: (use: Use) => string): void {
    const [{ from }] = classes;
    this.created.set(
      from,
      moduleText(
        from,
        classes.map(({ name }) => name),
        this.style,
        body,
      ),
    );
  }

  test(file: string, body: (use: Use) => string): void {
    const path = `${file}.test${this.extension}`;
    this.checkFree(path);
    this.created.set(path, moduleText(path, [], this.style, body));
  }

  textFile(path: string, text: string): void {
    this.checkFree(path);
    this.created.set(path, text.replaceAll("\n", this.style.lineBreak));
  }

  creates(path: string): boolean {
    return this.created.has(path);
  }

  open(path: string): EditedFile {
    const entry = this.opened.get(path) ?? { file: new EditedFile(path, this.style), imports: new Map() };
    this.opened.set(path, entry);
    return entry.file;
  }

  /** The `Use` of a file that exists. */
  useIn(file: EditedFile): Use {
    return (wanted) => {
      const imported = importedAs(file, wanted);
      if (imported) return imported;
      const origin = this.survey.originOf(file.path, wanted.name);
      const isOurs = !isSourcePath(wanted.from) && origin !== undefined && /\.d\.[cm]?ts$/.test(origin);
      if (origin === undefined) this.opened.get(file.path)?.imports.set(wanted.name, wanted);
      else if (origin !== wanted.from && !isOurs) {
        throw new CommandError(
          `${shownPath(file.path)} already uses the name ${wanted.name} for something else.`,
          { fix: "Rename that, or choose another name." },
        );
      }
      return wanted.name;
    };
  }

  /** The decorator of a component of the project, ready to be edited. */
  optionsOf(id: ComponentId): { options: DecoratorOptions; use: Use; style: Style } {
    const span = this.survey.decoratorOf(id);
    const file = this.open(span.file);
    return { options: new DecoratorOptions(file, span), use: this.useIn(file), style: file.style };
  }

  /** Completes the edits, with the imports that they need and without those that they left unused. */
  finish(): FileChange[] {
    const edited = [...this.opened.values()].flatMap(({ file, imports }) => {
      const usedBefore = usedImports(file.source);
      file.apply();
      const used = usedImports(file.source);
      for (const name of [...usedBefore].filter((one) => !used.has(one))) {
        removeImport(file, name);
        file.apply();
      }
      for (const wanted of imports.values()) {
        addImport(file, wanted);
        file.apply();
      }
      return file.text === file.original ? [] : [{ path: file.path, content: file.bom + file.text }];
    });
    return [...[...this.created].map(([path, content]) => ({ path, content })), ...edited];
  }

  private checkFree(path: string): void {
    if (this.mayOverwrite || !existsSync(path)) return;
    throw new CommandError(`${shownPath(path)} exists already.`, {
      fix: "Choose another name, or add --force to overwrite it.",
    });
  }
}
