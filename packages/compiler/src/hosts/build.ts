import { posix } from "node:path";
import { type Manifest, MANIFEST_FORMAT } from "@agboss/core";
import type { Diagnostic, SourceRange } from "../diagnostics/diagnostic.js";
import { currentRecord, recordOf } from "../project/build-record.js";
import type { Compilation } from "../project/compilation.js";
import { MANIFEST_FILE, recordFileOf } from "../project/layout.js";
import { locateProject, type ProjectLocation } from "../project/locate.js";
import { Project } from "../project/project.js";
import { type Member, type Members, membersOf } from "../project/references.js";
import { Snapshot } from "../project/snapshot.js";
import { jsonText, writeIfChanged } from "../project/write-files.js";
import { buildMember, checkMember } from "./build-member.js";
import { projectFailure } from "./examine.js";

export interface BuildOptions {
  /** A tsconfig file, or a folder with a `tsconfig.json`. By default, the nearest one. */
  readonly project?: string | undefined;
}

export interface CheckResult {
  /** No diagnostic is an error. */
  readonly ok: boolean;
  /** The project's folder, which the diagnostics' files are relative to. */
  readonly directory: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Advice on the project's set-up that does not stop a build. */
  readonly notes: readonly string[];
}

export interface BuildResult extends CheckResult {
  /** The files whose content changed, relative to `directory`. */
  readonly written: readonly string[];
}

/** Reports what `build` would, and writes nothing but the output of referenced projects, which it has to read. */
export function check(options: BuildOptions = {}): CheckResult {
  const project = new Project(locateProject(options.project));
  const { written, ...result } = acrossMembers(project, [], ({ location }) =>
    checkMember(project.at(location)),
  ).result;
  return result;
}

/** Writes `.agboss/` and the JavaScript. With any error, the last good output stays in place. */
export function build(options: BuildOptions = {}): BuildResult {
  return buildProject(new Project(locateProject(options.project)));
}

/**
 * `build`, for a host that keeps its project between builds. What is read is added to `snapshots`. `onCompiled` hears
 * of the project, or of each of a solution's, whether or not it has errors.
 */
export function buildProject(
  project: Project,
  snapshots: Snapshot[] = [],
  onCompiled?: (compilation: Compilation) => void,
): BuildResult {
  const { result, members } = acrossMembers(project, snapshots, (member) =>
    buildMember(project.at(member.location), member, added(snapshots), "top", onCompiled),
  );
  const isSolution = !members.tops.some(
    ({ location }) => location.configFile === project.location.configFile,
  );
  if (result.ok && isSolution) recordSolution(project.location, members.tops, added(snapshots));
  return result;
}

/** Builds the referenced projects that are out of date, then does `toTop` to the project, or to a solution's. */
export function acrossMembers(
  project: Project,
  snapshots: Snapshot[],
  toTop?: (member: Member) => BuildResult,
): { result: BuildResult; members: Members } {
  const { location } = project;
  const members = membersOf(location, added(snapshots));
  if (members.circle) {
    const path = members.circle.map((file) => posix.relative(location.directory, file)).join(" → ");
    const failure = projectFailure(
      location,
      "config.circular-references",
      `Projects form a circle: ${path}.`,
    );
    return { result: { ...failure, written: [] }, members };
  }
  const results: BuildResult[] = [];
  for (const member of members.needed) {
    const snapshot = added(snapshots);
    const record = currentRecord(member.location);
    if (record) {
      for (const path of Object.keys(record.inputs)) {
        const input = posix.join(member.location.directory, path);
        if (snapshot.readFile(input) === undefined) snapshot.listFolder(input);
      }
      continue;
    }
    const result = buildMember(project.at(member.location), member, snapshot, "needed");
    results.push(result);
    // Whatever came after would only echo the missing output.
    if (!result.ok) return { result: combined(location, results), members };
  }
  return { result: combined(location, [...results, ...(toTop ? members.tops.map(toTop) : [])]), members };
}

function added(snapshots: Snapshot[]): Snapshot {
  const snapshot = new Snapshot();
  snapshots.push(snapshot);
  return snapshot;
}

function combined({ directory }: ProjectLocation, results: readonly BuildResult[]): BuildResult {
  const moved = (from: BuildResult, path: string): string =>
    posix.relative(directory, posix.join(from.directory, path));
  const diagnostics = results.flatMap((result) => {
    const placed = <Place extends SourceRange>(place: Place): Place => ({
      ...place,
      file: moved(result, place.file),
    });
    return result.diagnostics.map((one) => ({ ...placed(one), related: one.related.map(placed) }));
  });
  return {
    ok: results.every(({ ok }) => ok),
    directory,
    diagnostics,
    notes: results.flatMap((result) =>
      result.notes.map((note) => (result.directory === directory ? note : `${moved(result, ".")}: ${note}`)),
    ),
    written: results.flatMap((result) => result.written.map((path) => moved(result, path))),
  };
}

/** Commands find a solution's applications and components where they would find those of a single project. */
function recordSolution(location: ProjectLocation, tops: readonly Member[], snapshot: Snapshot): void {
  const { directory } = location;
  const references = tops.map((top) => top.location);
  const outputs = new Map<string, string>();
  if (!references.some((one) => one.directory === directory)) {
    const manifests = references.map(
      (one) =>
        JSON.parse(snapshot.readFile(`${one.directory}/${MANIFEST_FILE}`) ?? "{}") as Partial<Manifest>,
    );
    const components = Object.fromEntries(manifests.flatMap((one) => Object.entries(one.components ?? {})));
    const manifest: Manifest = { generator: "agboss", format: MANIFEST_FORMAT, components };
    outputs.set(`${directory}/${MANIFEST_FILE}`, jsonText(manifest));
  }
  for (const [path, text] of outputs) writeIfChanged(path, text);
  const modules = references.flatMap((one) =>
    (currentRecord(one)?.modules ?? []).map((module) => ({
      ...module,
      file: posix.relative(directory, posix.join(one.directory, module.file)),
    })),
  );
  const paths = { inputs: [location.configFile], outputs, references, folders: {} };
  writeIfChanged(recordFileOf(location), jsonText(recordOf(location, paths, modules)));
}
