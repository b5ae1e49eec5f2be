import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ORDERS, project } from "../generate/support.js";
import { REPOSITORY } from "../support/project.js";

test("`generate` writes and lists a client, and `describe` shows it", async () => {
  const { succeed, read } = project(ORDERS);
  await succeed("g", "a2a-agent", "billing");

  expect(await succeed("describe")).toContain("a2a: billing-a2a-agent (BillingA2AAgent)\n");
  expect(JSON.parse(await succeed("describe", "--json")).workflows[0].remoteAgents).toEqual([
    { name: "billing-a2a-agent", protocol: "a2a", className: "BillingA2AAgent" },
  ]);
  expect(read(".agboss/manifest.json")).not.toContain("BILLING_URL");
});

test("without the SDK the entry loads, and its first use names the install command", () => {
  const hide = `export const resolve = (name, context, next) =>
    next(name.startsWith("@a2a-js/") ? "not-installed" : name, context);`;
  const script = `
    (await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hide)}`)});
    const { a2aBinding } = await import("agboss/a2a");
    await a2aBinding().catch(({ code, message }) => console.log(code, message));`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: REPOSITORY,
    encoding: "utf8",
  });

  expect(stdout).toBe("a2a.missing-sdk A2A needs @a2a-js/sdk. Install it with `npm install @a2a-js/sdk`.\n");
});
