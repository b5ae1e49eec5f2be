import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "agboss/compiler";
import { expect } from "vitest";
import { type Files, tempProject } from "../support/project.js";

type Project = ReturnType<typeof tempProject>;

export function rebuild({ directory }: Project) {
  const result = build({ project: directory });
  expect(result.diagnostics).toEqual([]);
  return result;
}

export function builtProject(files: Files) {
  const project = tempProject(files);
  rebuild(project);
  return project;
}

/** Every file that a build writes, with its text. */
export function outputOf({ path }: Project) {
  const names = [".agboss", "dist"].flatMap((folder) =>
    readdirSync(path(folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  const files = names.filter((name) => statSync(path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(path(name), "utf8")]));
}

/** The manifest's parts, by class name. */
export function partsOf({ read }: Project) {
  const { components } = JSON.parse(read(".agboss/manifest.json"));
  return Object.fromEntries(Object.values(components).map(({ part }) => [part.className, part]));
}

/** Runs a script of the project in a process of its own, and parses what it prints. */
export async function runScript({ directory }: Project, ...args: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: directory, env: {} });
  return JSON.parse(stdout);
}
