import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { greetingWorkflow } from "../support/greeting.js";
import { REPOSITORY, TSCONFIG } from "../support/project.js";
import { emptyFolder, installedProject, tarball } from "./support.js";

const FILES = { "src/greet.ts": greetingWorkflow() };

async function expectToBuildAndRun(project: ReturnType<typeof emptyFolder>) {
  expect(await project.npx("agboss", "build")).toMatchObject({ status: 0, stdout: "" });
  project.write({ "person.json": { name: "Zoë" } });
  expect(await project.npx("agb", "run", "greet-workflow-start", "--input", "@person.json")).toMatchObject({
    status: 0,
    stdout: "path: greet-workflow-start → greet-action → greet-workflow-finish\nresult: Hello, Zoë!\n",
  });
}

/** A clone of what is committed. */
async function freshClone() {
  const clone = emptyFolder();
  await clone.succeed("git", "clone", "--quiet", REPOSITORY, ".");
  return clone;
}

describe("the packed tarball", () => {
  it("holds every file that package.json points to, and no source", async () => {
    const folder = emptyFolder();
    cpSync(tarball(), folder.path("agboss.tgz"));
    await folder.succeed("tar", "-xzf", "agboss.tgz");
    const { stdout: listing } = await folder.succeed("tar", "-tzf", "agboss.tgz");
    const files = listing
      .trim()
      .split(/\r?\n/)
      .map((path) => path.replace(/^package\//, ""));
    const { bin, exports, dependencies } = JSON.parse(folder.read("package/package.json"));

    const pointedTo = JSON.stringify([bin, exports]).match(/(?<=:"\.\/)[^"]+/g) ?? [];
    expect(files).toEqual(expect.arrayContaining([...pointedTo, "LICENSE", "dist/THIRD-PARTY-NOTICES.txt"]));
    const isExpected =
      /^(LICENSE|README\.md|([\w/-]+\/)?package\.json|dist\/.*\.(c?js|d\.c?ts|txt)|dist\/studio\/\w+\.(html|css|svg))$/;
    expect(files.filter((path) => !isExpected.test(path))).toEqual([]);
    expect(JSON.stringify(dependencies)).not.toContain("workspace:");
    expect(files.filter((path) => folder.read(join("package", path)).includes(REPOSITORY))).toEqual([]);
  });

  it("builds and runs a project outside the checkout", async () => {
    await expectToBuildAndRun(await installedProject(FILES));
  });

  it("leaves a project its own TypeScript 7, which checks handlers against the generated types", async () => {
    const project = await installedProject(FILES, "typescript@7");
    await expectToBuildAndRun(project);
    expect((await project.npx("tsc", "--version")).stdout).toMatch(/^Version 7\./);
    expect(await project.npx("tsc", "--noEmit")).toMatchObject({ status: 0, stdout: "" });

    project.write({ "src/greet.ts": greetingWorkflow("Greet", "person.value.name.length") });
    const { status, stdout } = await project.npx("tsc", "--noEmit");
    expect(status).not.toBe(0);
    expect(stdout).toMatch(/src\/greet\.ts.*TS2322: Type 'number' is not assignable to type 'string'/);
  });
});

describe("the repository", () => {
  it("installs from a git URL, then builds and runs a project", async () => {
    const { directory } = await freshClone();
    const project = emptyFolder();
    project.write({ "package.json": { name: "app", type: "module" }, "tsconfig.json": TSCONFIG, ...FILES });
    await project.install(`git+${pathToFileURL(directory).href}`);
    await expectToBuildAndRun(project);
  });

  it("prints the example's path and result for `npm start` in a fresh clone", async () => {
    const clone = await freshClone();
    const { stdout } = await clone.succeed("npm", "start");
    expect(stdout).toMatch(/^path: order-workflow-start → .* → order-workflow-finish\nresult: /m);
    expect(JSON.parse(stdout.slice(stdout.indexOf("result: ") + "result: ".length))).toMatchObject({
      status: "paid",
    });
    expect((await clone.succeed("git", "status", "--porcelain")).stdout).toBe("");
  });
});
