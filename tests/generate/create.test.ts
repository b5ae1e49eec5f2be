import { spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { project } from "./support.js";

const agbossOf = (text: string) => JSON.parse(text).dependencies.agboss;

test("a new project runs without a model, and carries this copy of agboss", async () => {
  const { succeed, read, path } = project({});
  symlinkSync(join(REPOSITORY, "node_modules/@types"), path("node_modules/@types"), "junction");

  const printed = await succeed("create", "help-desk");

  expect(printed).toContain("cd help-desk\n  npm install");
  expect(existsSync(path("help-desk/node_modules"))).toBe(false);
  expect(existsSync(path(agbossOf(read("help-desk/package.json")).replace("file:", "help-desk/")))).toBe(
    true,
  );
  expect(await succeed("run", "hello-workflow-start", "--project", "help-desk")).toContain("Hello!");
});

test.each([
  [["../up"], 2, "cannot be a project's name"],
  [["Help Desk"], 2, "such as help-desk"],
  [["taken"], 1, "is not empty"],
  [["desk", "--agboss", "./missing.tgz"], 1, "does not exist"],
  [["taken", "--force", "--agboss", "1.0.0"], 1, "src"],
  [["desk", "--dry-run"], 0, "create desk/package.json"],
])("create %j leaves nothing behind", async (args, code, message) => {
  const { run, files } = project({ "taken/README.md": "Mine.", "taken/src": "a file in the folder's place" });
  const before = files();

  const { status, stdout, stderr } = await run("create", ...args);

  expect(stdout + stderr).toContain(message);
  expect(status).toBe(code);
  expect(files()).toEqual(before);
});

test("--force keeps other files, and --agboss takes a path from the working directory", async () => {
  const { succeed, read, path } = project({ "desk/notes.txt": "Mine.", "agboss.tgz": "" });

  await succeed("create", "desk", "--force", "--agboss", "agboss.tgz");

  expect(read("desk/notes.txt")).toBe("Mine.");
  expect(agbossOf(read("desk/package.json"))).toBe(`file:${path("agboss.tgz").replaceAll("\\", "/")}`);
});

test("the dependency is where the installed copy came from, unless that holds a secret", () => {
  const { directory, path, write, read } = project({ "packed/agboss.tgz": "the tarball" });
  rmSync(path("node_modules/agboss"));
  for (const entry of ["dist", "package.json"]) {
    cpSync(join(REPOSITORY, entry), path(`node_modules/agboss/${entry}`), { recursive: true });
  }
  symlinkSync(join(REPOSITORY, "node_modules"), path("node_modules/agboss/node_modules"), "junction");
  const createdWith = (name: string, agboss: string) => {
    write({ "package.json": { devDependencies: { agboss } } });
    spawnSync(process.execPath, [path("node_modules/agboss/dist/cli.js"), "create", name], {
      cwd: directory,
    });
    return agbossOf(read(`${name}/package.json`));
  };

  expect(createdWith("a", "git+file:///srv/agboss.git#v1")).toBe("git+file:///srv/agboss.git#v1");
  expect(read(createdWith("b", "file:packed/agboss.tgz").replace("file:", "b/"))).toBe("the tarball");
  expect(createdWith("c", "git+https://secret@git.invalid/agboss.git")).toMatch(/^file:vendor\//);
});
