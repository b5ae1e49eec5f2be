import { expect, test } from "vitest";
import { folderAt, installedProject } from "./support.js";

test("a created project builds, lints, tests and starts after every generator has run", async () => {
  const installer = await installedProject({});
  await installer.succeed("npx", "--no", "--", "agboss", "create", "help-desk");
  const app = folderAt(installer.path("help-desk"));
  await app.install();

  for (const [kind, name] of [
    ["agent", "billing-agent"],
    ["tool", "find-invoice-tool"],
    ["action", "audit-action"],
    ["router", "triage-router"],
    ["arbiter", "tone-arbiter"],
    ["service", "invoices-service"],
    ["workflow", "refund-workflow"],
  ]) {
    const { stdout } = await app.succeed(
      "npx",
      "--no",
      "--",
      "agb",
      "g",
      kind,
      name,
      "--workflow",
      "chat-workflow",
    );
    expect(stdout).toContain(`.${kind}.ts`);
  }

  // The generators have refreshed the types, so TypeScript alone accepts the project before any build.
  await app.succeed("npx", "--no", "--", "tsc", "--noEmit");
  await app.succeed("npm", "run", "build");
  await app.succeed("npm", "run", "lint");
  expect((await app.succeed("npm", "test")).stdout).toMatch(/Tests +3 passed \(3\)/);
  expect((await app.succeed("npm", "start")).stdout).toContain("Hello! Ask me a question.");
});
