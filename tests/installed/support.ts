import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { inject } from "vitest";
import { type Files, REPOSITORY, TSCONFIG } from "../support/project.js";

/** This checkout, packed once for the whole test run. */
export const tarball = () => inject("tarball");

/** A user's environment: without the checkout's programs, or what npm and vitest tell their children. */
function usersEnvironment() {
  const isOurs = /^(npm_(package|lifecycle)_|npm_config_local_prefix$|VITEST|NODE_(ENV|PATH)$|FORCE_COLOR$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs.test(name)));
  const PATH = process.env.PATH?.split(delimiter).filter((path) => !path.startsWith(REPOSITORY));
  return { ...env, PATH: PATH?.join(delimiter), NO_COLOR: "1" };
}

/** Files and commands in one folder. */
export function folderAt(directory: string) {
  const path = (name: string) => join(directory, name);

  /** Runs a program in the folder, whatever its exit code. */
  async function run(command: string, ...args: string[]) {
    const child = spawn(command, args, {
      cwd: directory,
      env: usersEnvironment(),
      stdio: ["ignore", "pipe", "pipe"],
      shell: process.platform === "win32",
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status: status as number | null, stdout, stderr };
  }

  /** `run`, but it throws with the program's output unless the exit code is 0. */
  async function succeed(command: string, ...args: string[]) {
    const result = await run(command, ...args);
    if (result.status === 0) return result;
    throw new Error(
      `${command} ${args.join(" ")} exited with ${result.status}\n${result.stdout}${result.stderr}`,
    );
  }

  function write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      if (content === undefined) rmSync(path(name), { force: true });
      else writeFileSync(path(name), isRaw ? content : JSON.stringify(content, undefined, 2));
    }
  }

  return {
    directory,
    path,
    run,
    succeed,
    write,
    read: (name: string) => readFileSync(path(name), "utf8"),
    install: (...packages: string[]) =>
      succeed("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages),
    /** Runs an installed program. It never downloads one. */
    npx: (...args: string[]) => run("npx", "--no", "--", ...args),
  };
}

/** An empty folder outside the checkout, which lasts until the end of the test run. */
export function emptyFolder() {
  return folderAt(mkdtempSync(join(inject("scratch"), "project-")));
}

/** A project outside the checkout, with the packed agboss and any other packages installed by npm. */
export async function installedProject(files: Files, ...packages: string[]) {
  const project = emptyFolder();
  project.write({ "package.json": { name: "app", type: "module" }, "tsconfig.json": TSCONFIG, ...files });
  await project.install(tarball(), ...packages);
  return project;
}
