import { spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { project } from "./support.js";

const agbossOf = (text: string) => JSON.parse(text).dependencies.agboss;

function linkDevDependencies(path: (name: string) => string) {
  for (const name of ["node_modules/@types", "node_modules/vitest"]) {
    symlinkSync(join(REPOSITORY, name), path(name), "junction");
  }
}

test("a new project runs without a model, and carries this copy of agboss", async () => {
  const { succeed, read, path } = project({});
  linkDevDependencies(path);

  const printed = await succeed("create", "help-desk");

  expect(printed).toContain("cd help-desk\n  npm install");
  expect(existsSync(path("help-desk/node_modules"))).toBe(false);
  expect(existsSync(path(agbossOf(read("help-desk/package.json")).replace("file:", "help-desk/")))).toBe(
    true,
  );
  expect(await succeed("run", "hello-workflow-start", "--project", "help-desk")).toContain("Hello!");
});

test.skipIf(process.platform === "win32")(
  "a path names the project, and the printed cd enters it",
  async () => {
    const { succeed, read, path, directory } = project({});

    for (const given of [`../${basename(directory)}/Zoë's $HOME/shop/`, path("a b/shop"), "apps/shop"]) {
      const cd = /^ {2}(cd .*)$/m.exec(await succeed("create", given, "--agboss", "1.0.0"))?.[1];
      const { stdout } = spawnSync("sh", ["-c", `${cd} && pwd -P`], { cwd: directory, encoding: "utf8" });

      expect(stdout.trim()).toBe(resolve(directory, given));
    }
    expect(JSON.parse(read("a b/shop/package.json")).name).toBe("shop");
  },
);

test("a new project's tests are type-checked", async () => {
  const { succeed, run, read, write, path } = project({});
  linkDevDependencies(path);
  await succeed("create", "desk", "--agboss", "1.0.0");
  await succeed("g", "tool", "look-up", "--project", "desk");
  await succeed("check", "--project", "desk");

  const file = "desk/src/tools/look-up.tool.test.ts";
  write({ [file]: read(file).replace(`query: "this"`, "query: 1") });
  const { stdout, stderr } = await run("check", "--project", "desk");

  expect(stdout + stderr).toContain("TS2322");
});

test("in a new project a router keeps off the path without a model, and any router takes an agent", async () => {
  const { succeed, read, path } = project({});
  linkDevDependencies(path);
  await succeed("create", "desk", "--agboss", "1.0.0");
  const generate = (...args: string[]) => succeed("g", ...args, "--project", "desk");

  expect(await generate("router", "triage")).toContain("after chat-workflow-start and before main-router");
  expect(await generate("agent", "faq", "--router", "triage")).toContain("mockLlm(TriageRouter)");
  await generate("router", "door", "--after", "hello");
  await generate("agent", "greeter", "--router", "door");
  await generate("agent", "usher", "--after", "hello");

  expect(read("desk/src/agents/faq.agent.ts")).not.toContain("input:");
  expect(read("desk/src/agents/greeter.agent.ts")).toContain("input: { noInput: NoInputDto }");
  expect(read("desk/src/agents/usher.agent.ts")).toContain("input: { noInput: NoInputDto }");
});

test.each([
  [["apps/Up"], 2, `"Up" cannot be a project's name`],
  [[""], 2, "cannot be a project's name"],
  [["taken/src/desk", "--agboss", "1.0.0"], 1, "taken/src is a file, where a folder has to go"],
  [["Help Desk"], 2, "such as help-desk"],
  [["taken"], 1, "is not empty"],
  [["desk", "--agboss", "./missing.tgz"], 1, "does not exist"],
  [["taken", "--force", "--agboss", "1.0.0"], 1, "taken/src is a file, where a folder has to go"],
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
