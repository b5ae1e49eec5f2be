import { membersOf } from "@agboss/core";
import type { BuiltProject } from "./built-project.js";
import type { Module } from "./selection.js";

/**
 * Without an application each workflow is an app of its own. One that lacks a profile which another has runs as it
 * is, as it would in an application. A name that none has is left for `createApp` to refuse.
 */
export function profileFor(
  project: BuiltProject,
  root: Module,
  roots: readonly Module[],
  profile: string | undefined,
): string | undefined {
  const hasIt = (id: string): boolean => {
    const part = project.part(id);
    if (part.kind !== "workflow") return false;
    return !!part.profiles?.some(({ name }) => name === profile) || membersOf(part).some(hasIt);
  };
  return profile !== undefined && !hasIt(root.id) && roots.some(({ id }) => hasIt(id)) ? undefined : profile;
}
