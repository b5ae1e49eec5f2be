import { expect, test } from "vitest";
import { installedProject } from "./support.js";

test("agboss/otel loads without its peer, and then asks for it", async () => {
  const project = await installedProject({
    "main.js": `
      import { provideOpenTelemetry } from "agboss/otel";
      await provideOpenTelemetry().value().catch(({ code, message }) => console.log(code, message));`,
  });
  const { stdout } = await project.succeed("node", "main.js");
  expect(stdout).toMatch(/^otel\.missing-api .*`npm install @opentelemetry\/api`/);
});
