import { posix } from "node:path";
import type { Analysis, Compiled, Component, ComponentOf, LoweredFlow, Span } from "@agboss/compiler";
import { listed } from "@agboss/compiler/light";
import { type ComponentId, isBuiltIn, known, nameIn } from "@agboss/core";
import ts from "typescript";
import { CommandError, UsageError } from "../failure.js";
import { named } from "./choose.js";
import type { Export } from "./source/imports.js";

export interface Workflow {
  readonly name: string;
  readonly component: ComponentOf<"workflow">;
  readonly flow: LoweredFlow;
  /** The folder of its file, which the folders of its components stand in. */
  readonly folder: string;
}

/** What generators ask about the project as it is. */
export class Survey {
  readonly analysis: Analysis;
  readonly directory: string;
  readonly workflows: readonly Workflow[];

  constructor(readonly compiled: Compiled) {
    const { analysis, location } = compiled.compilation;
    this.analysis = analysis;
    this.directory = location.directory;
    this.workflows = analysis.model.components.own("workflow").flatMap((component) => {
      const flow = analysis.flows.get(component.part.id);
      const { file } = component.span;
      const isTest = /\.(test|spec)\.[cm]?tsx?$/.test(file);
      return flow && !isTest
        ? [{ name: component.part.name, component, flow, folder: posix.dirname(file) }]
        : [];
    });
  }

  /** The workflow that `--workflow` names, or the only one. */
  workflow(given: string | undefined): Workflow {
    const [only, second] = this.workflows;
    if (!only) {
      throw new CommandError("The project has no workflow.", {
        fix: "Write one with `agboss generate workflow <name>`.",
      });
    }
    if (given === undefined && second) {
      const names = this.workflows.map(({ name }) => name);
      throw new UsageError("The project has several workflows.", {
        fix: `Add --workflow with ${listed(names, "or")}.`,
      });
    }
    const workflow =
      given === undefined ? only : named(this.workflows, "workflow", given, "workflow of the project");
    if (!workflow.flow.hasEveryEdge) {
      throw new CommandError(`The flow of ${workflow.name} has errors, so nothing can be wired into it.`, {
        fix: "Correct what `agboss check` reports first.",
      });
    }
    return workflow;
  }

  component(id: ComponentId): Component {
    return known(this.analysis.model.components.get(id), "a component of a flow");
  }

  /** Whether the component's source is in this project, so that it can be edited. */
  isOwn(id: ComponentId): boolean {
    return this.analysis.model.components.own().some(({ part }) => part.id === id);
  }

  decoratorOf(id: ComponentId): Span {
    return known(this.analysis.model.sites.get(id)?.decorator, "a component's decorator");
  }

  /** The class of that name in that file, if the project has it already. */
  declared({ name, from }: Export): Component | undefined {
    return this.analysis.model.components
      .own()
      .find(({ part, span }) => part.className === name && span.file === from);
  }

  exportOf(id: ComponentId): Export {
    if (isBuiltIn(id)) return { name: nameIn(id), from: "agboss/dto" };
    const { part, span, published } = this.component(id);
    if (published) return { name: part.className, from: /^(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? id };
    const exportName = this.analysis.model.sites.get(id)?.exportName ?? part.className;
    return exportName === "default"
      ? { name: part.className, from: span.file, isDefault: true }
      : { name: exportName, from: span.file };
  }

  /** The file that declares what a top-level name of a file stands for, through any aliases and barrels. */
  originOf(file: string, name: string): string | undefined {
    const { program } = this.analysis;
    const checker = program.getTypeChecker();
    const symbol = checker.resolveName(name, program.getSourceFile(file), ts.SymbolFlags.All, true);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return target?.declarations
      ?.find((one) => !one.getSourceFile().fileName.includes("/.agboss/"))
      ?.getSourceFile().fileName;
  }
}
