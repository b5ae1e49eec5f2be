import { posix } from "node:path";
import ts from "typescript";
import { type ProjectConfig, readConfig } from "./config.js";
import { locateProject, type ProjectLocation } from "./locate.js";
import type { Snapshot } from "./snapshot.js";

/** One of the projects that a tsconfig stands for, or needs. */
export interface Member {
  readonly location: ProjectLocation;
  readonly config: ProjectConfig;
  /** The members that it references itself. */
  readonly references: readonly Member[];
}

export interface Members {
  /** Those that another member references, each after the ones that it needs. */
  readonly needed: readonly Member[];
  /** The project itself; or for a solution, its projects that no other needs. */
  readonly tops: readonly Member[];
  /** The tsconfig files of a circle of references, if there is one. */
  readonly circle: readonly string[] | undefined;
}

/** A tsconfig that has no files of its own, and only lists other projects. */
function isSolution({ config, references }: Member): boolean {
  return config.fileNames.length === 0 && config.errors.length === 0 && references.length > 0;
}

export function membersOf(root: ProjectLocation, snapshot: Snapshot): Members {
  const known = new Map<string, Member>();
  let circle: string[] | undefined;
  const visit = (location: ProjectLocation, path: readonly string[]): Member[] => {
    const { configFile } = location;
    if (path.includes(configFile)) {
      circle ??= [...path.slice(path.indexOf(configFile)), configFile];
      return [];
    }
    let member = known.get(configFile);
    if (!member) {
      const config = readConfig(location, snapshot);
      const references = (config.references ?? []).flatMap((reference) =>
        visit(locateProject(ts.resolveProjectReferencePath(reference)), [...path, configFile]),
      );
      member = { location, config, references };
      known.set(configFile, member);
    }
    return isSolution(member) ? chosenOf(member.references, snapshot) : [member];
  };

  const listed = visit(root, []);
  const needed = new Set<Member>();
  const addNeeds = ({ references }: Member): void => {
    for (const reference of references.filter((one) => !needed.has(one))) {
      addNeeds(reference);
      needed.add(reference);
    }
  };
  listed.forEach(addNeeds);
  return { needed: [...needed], tops: [...new Set(listed)].filter((one) => !needed.has(one)), circle };
}

/**
 * A solution also lists projects that are not ours to build: those that do not use agboss, such as the one for
 * `vite.config.ts`, and those for tests, which would overwrite the `.agboss/` of the project beside them.
 */
function chosenOf(members: readonly Member[], snapshot: Snapshot): Member[] {
  const usesAgboss = ({ config }: Member): boolean =>
    config.errors.length > 0 ||
    config.fileNames.some((file) => /["']agboss(\/(dto|models))?["']/.test(snapshot.readFile(file) ?? ""));
  const users = members.filter(usesAgboss);
  const isForTests = ({ location }: Member): boolean =>
    /\b(spec|tests?|vitest|e2e)\b/.test(posix.basename(location.configFile));
  const chosen = users.filter(
    (one) =>
      !isForTests(one) ||
      !users.some((other) => !isForTests(other) && other.location.directory === one.location.directory),
  );
  return chosen.length > 0 ? chosen : members.slice(0, 1);
}
