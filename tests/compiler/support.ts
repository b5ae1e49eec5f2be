import { execFile, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "agboss/compiler";
import { expect } from "vitest";
import { type Files, tempProject } from "../support/project.js";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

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

/** Each case is a line with a blank (§) in it, what plain tsc accepts there, and then what it rejects. */
export function expectTypeCases(project: Project, prelude: string, cases: string[][]) {
  const right = cases.map(([line, filling]) => line.replace("§", filling));
  const wrong = cases.flatMap(([line, , ...fillings]) =>
    fillings.map((filling) => line.replace("§", filling)),
  );
  project.write({ "src/uses.ts": `${prelude}${[...right, ...wrong].join("\n")}` });

  const { stdout } = spawnSync(process.execPath, [TSC, "--noEmit", "--pretty", "false"], {
    cwd: project.directory,
    encoding: "utf8",
  });
  const rejected = [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm)].map(
    ([, file, line]) => project.read(file).split("\n")[line - 1],
  );
  expect([...new Set(rejected)]).toEqual(wrong);
}
