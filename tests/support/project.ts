import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

export const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    lib: ["es2023"],
    module: "nodenext",
    strict: true,
    skipLibCheck: true,
    rootDir: "src",
    outDir: "dist",
  },
  include: ["src", ".agboss/**/*"],
};

/** A file's text or bytes; an object is written as JSON, and `undefined` removes the file. */
export type Files = Record<string, string | Uint8Array | object | undefined>;

/**
 * A project in a temporary folder, with `agboss` linked to this checkout. It is removed when the test ends.
 * The folder's name has a space and an accent, as users' do.
 */
export function tempProject(files: Files) {
  const project = sharedProject(files);
  onTestFinished(project.remove);
  return project;
}

/** `tempProject`, for several tests: the caller removes it. */
export function sharedProject(files: Files) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "agboss café ")));
  const remove = () => rmSync(directory, { recursive: true, force: true });
  mkdirSync(join(directory, "node_modules"));
  symlinkSync(REPOSITORY, join(directory, "node_modules/agboss"), "junction");

  const path = (name: string) => join(directory, name);
  const write = (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      if (content === undefined) rmSync(path(name), { force: true });
      else writeFileSync(path(name), isRaw ? content : JSON.stringify(content, undefined, 2));
    }
  };
  write({ "package.json": { name: "app", type: "module" }, "tsconfig.json": TSCONFIG, ...files });
  return { directory, path, write, remove, read: (name: string) => readFileSync(path(name), "utf8") };
}
