import { expect, test } from "vitest";
import { FILESYSTEM } from "../mcp/support.js";
import { greetingWorkflow } from "../support/greeting.js";
import { installedProject } from "./support.js";

test("an MCP server is generated from its schemas, and called, with nothing more installed", async () => {
  const project = await installedProject({
    "src/greet.ts": greetingWorkflow(),
    "notes/a.md": "Hello",
    "main.js": `
      import { createApp } from "agboss";
      import { GreetWorkflow } from "./dist/greet.js";
      import { FilesServer } from "./dist/mcp/files.server.js";
      FilesServer.prototype.onStart = async function () {
        console.log((await this.call("read_text_file", { path: "a.md" })).content);
      };
      await (await createApp(GreetWorkflow)).close();`,
  });
  const from = ["--command", `node "${FILESYSTEM}" notes`, "--tool", "read_text_file", "--from-server"];
  expect(await project.npx("agboss", "generate", "mcp", "files", ...from)).toMatchObject({ status: 0 });
  expect(await project.npx("agboss", "build")).toMatchObject({ status: 0 });
  expect((await project.succeed("node", "main.js")).stdout).toBe("Hello\n");
});
