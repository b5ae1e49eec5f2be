import { rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { TSCONFIG } from "../support/project.js";
import { DESK, ORDERS, project } from "./support.js";

test.each([
  [["agent", "../up"], 2, "cannot be the name"],
  [["agent", "BillingAgent"], 2, "such as billing-agent"],
  [["agent", "2fa"], 2, "cannot be the name"],
  [["widget", "a"], 2, "no generator"],
  [["service", "mail", "--after", "writer"], 2, "--after has no meaning"],
  [["agent", "a", "--workflow", "dusk-workflow"], 2, "Did you mean desk-workflow?"],
  [["agent", "writer"], 1, "src/parts.ts already has writer-agent"],
  [["tool", "desk"], 1, "already has a class Desk"],
  [["action", "a", "--after", "done"], 1, "Nothing can be put after done-workflow-finish"],
])("generate %j is refused, and nothing changes", async (args, code, message) => {
  const { run, files } = project(DESK);
  const before = files();

  const { status, stderr } = await run("generate", ...args);

  expect(stderr).toContain(message);
  expect(status).toBe(code);
  expect(files()).toEqual(before);
});

test("--dry-run prints the changes and writes none", async () => {
  const { succeed, files } = project(DESK);
  const before = files();

  const printed = await succeed("g", "agent", "proof", "--dry-run");

  expect(printed).toContain("create src/agents/proof.agent.ts");
  expect(printed).toContain("update src/desk.workflow.ts");
  expect(files()).toEqual(before);
});

test("only --force overwrites, and a component that is wired keeps its place", async () => {
  const { run, succeed, read } = project(ORDERS);

  const refused = await run("g", "agent", "support");
  const printed = await succeed("g", "agent", "support", "--force");

  expect(refused.stderr).toContain("src/agents/support.agent.ts exists already");
  expect(printed).toContain("overwrite src/agents/support.agent.ts");
  expect(read("src/agents/support.agent.ts")).toContain("tools: [FindOrder, RefundOrder]");
  expect(read("src/orders.workflow.ts")).toBe(ORDERS["src/orders.workflow.ts" as keyof typeof ORDERS]);
});

test("a plan that would add an error is not written, but an old error stops nothing", async () => {
  const { run, succeed, files } = project({
    ...DESK,
    "src/services/mail.service.ts": "export const sender = 'desk';\n",
    "src/old.ts": `import { sender } from "./services/mail.service.js";\nexport const count: number = sender;\n`,
  });
  const before = files();

  const { status, stderr } = await run("g", "service", "mail", "--force");

  expect(stderr).toContain("TS2305");
  expect(stderr).toContain("nothing was changed");
  expect(status).toBe(1);
  expect(files()).toEqual(before);
  await succeed("g", "service", "stock");
});

test("a name that the edited file uses for something else is refused", async () => {
  const { run } = project({
    ...DESK,
    "src/desk.workflow.ts": `${DESK["src/desk.workflow.ts"]}export type MailService = string;\n`,
  });

  expect((await run("g", "service", "mail")).stderr).toContain("already uses the name MailService");
});

test("a folder that is a link out of the project is refused", async () => {
  const [{ run, path }, outside] = [project(DESK), project({})];
  symlinkSync(outside.directory, path("src/services"), "junction");
  const before = outside.files();

  expect((await run("g", "service", "mail")).stderr).toContain("outside the project");
  expect(outside.files()).toEqual(before);
});

test("a write that fails takes back those before it", async () => {
  const { run, files, path } = project(DESK);
  symlinkSync(path("gone/away"), path(".agboss"), "junction");
  const before = files();

  expect((await run("g", "agent", "proof")).status).toBe(1);
  expect(files()).toEqual(before);
});

test("a tool gets no test that the build would fail on", async () => {
  const { succeed } = project({ ...DESK, "tsconfig.json": TSCONFIG });

  expect(await succeed("g", "tool", "look-up")).toContain("No test was written");
  await succeed("check");
});

test.each([
  ["src/agents", "src/agents is a file, where a folder has to go"],
  [".agboss", ".agboss is a file, where a folder has to go"],
  ["src/agents/proof.prompt.md/notes", "src/agents/proof.prompt.md is a folder, where a file has to go"],
])("%s in the way is named", async (file, message) => {
  const { run } = project({ ...DESK, [file]: "Mine." });

  expect((await run("g", "agent", "proof", "--force")).stderr).toContain(message);
});

test("a project without agboss is told to install it", async () => {
  const { run, path } = project(DESK);
  rmSync(path("node_modules/agboss"));

  const { status, stderr } = await run("g", "agent", "proof");

  expect(stderr).toMatch(/agboss is not installed in .*\n.*Run `npm install`/);
  expect(status).toBe(1);
});
