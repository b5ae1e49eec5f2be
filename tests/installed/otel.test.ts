import { expect, test } from "vitest";
import { greetingWorkflow } from "../support/greeting.js";
import { installedProject } from "./support.js";

test("agboss/otel loads without its peer, and createApp asks for it until it is installed", async () => {
  const project = await installedProject({
    "src/greet.ts": greetingWorkflow(),
    "main.js": `
      import { createApp } from "agboss";
      import { provideOpenTelemetry } from "agboss/otel";
      import { GreetWorkflow } from "./dist/greet.js";
      await createApp(GreetWorkflow, { providers: [provideOpenTelemetry()] }).then(
        (app) => app.close().then(() => console.log("opened")),
        ({ code, message }) => console.log(code, message),
      );`,
  });
  expect(await project.npx("agboss", "build")).toMatchObject({ status: 0 });
  const { stdout } = await project.succeed("node", "main.js");
  expect(stdout).toMatch(/^otel\.missing-api .*`npm install @opentelemetry\/api`/);

  await project.install("@opentelemetry/api");
  expect((await project.succeed("node", "main.js")).stdout).toBe("opened\n");
});
