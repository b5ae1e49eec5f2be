import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type BuildRecord,
  currentRecord,
  type Diagnostic,
  locateProject,
  MANIFEST_FILE,
} from "@agboss/compiler/light";
import {
  type ComponentId,
  known,
  type Manifest,
  type Part,
  type PartOfKind,
  requiredFields,
} from "@agboss/core";
import { CommandError } from "../failure.js";
import type { ProjectOptions } from "../options.js";
import { stderr } from "../terminal/output.js";

/** The build that a command needed has errors. They have been printed. */
class BuildFailedError extends CommandError {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super("The project does not build.", { code: "cli.build-failed" });
  }
}

/** What a successful build left in `.agboss/`. */
export class BuiltProject {
  constructor(
    readonly directory: string,
    readonly record: Pick<BuildRecord, "modules">,
    readonly manifest = JSON.parse(readFileSync(join(directory, MANIFEST_FILE), "utf8")) as Manifest,
    /** Whether this command had to build it. */
    readonly isNew = false,
  ) {}

  part(id: ComponentId): Part {
    return known(this.manifest.components[id], `the manifest's entry for ${id}`).part;
  }

  partsOfKind<Kind extends Part["kind"]>(kind: Kind): PartOfKind<Kind>[] {
    return Object.values(this.manifest.components)
      .map(({ part }) => part)
      .filter((part): part is PartOfKind<Kind> => part.kind === kind);
  }

  requiredFields(dto: ComponentId): string[] {
    return requiredFields(this.partOfKind(dto, "dto"));
  }

  /** Whether a module is an application, or a workflow that no other module holds. */
  isRoot(id: ComponentId): boolean {
    return this.record.modules.some((module) => module.isRoot && module.id === id);
  }

  partOfKind<Kind extends Part["kind"]>(id: ComponentId, kind: Kind): PartOfKind<Kind> {
    const part = this.part(id);
    return known(part.kind === kind ? part : undefined, `the ${kind} ${id}`) as PartOfKind<Kind>;
  }
}

/** Builds first if anything has changed, with diagnostics on stderr. Otherwise TypeScript is never loaded. */
export async function builtProject({ project }: ProjectOptions): Promise<BuiltProject> {
  const location = locateProject(project);
  const record = currentRecord(location);
  if (record) return new BuiltProject(location.directory, record);

  if (location.exists) stderr.line(stderr.colours.dim("Building…"));
  const { build } = await import("@agboss/compiler");
  const { printDiagnostics, shownDiagnostics } = await import("../diagnostics/print.js");
  const result = build({ project });
  printDiagnostics(result, { to: stderr });
  if (!result.ok) throw new BuildFailedError(shownDiagnostics(result));
  const built = currentRecord(location);
  if (built) return new BuiltProject(location.directory, built, undefined, true);
  throw new CommandError("The project changed while it was being built.", {
    code: "cli.build-failed",
    fix: "Run the command again.",
  });
}
