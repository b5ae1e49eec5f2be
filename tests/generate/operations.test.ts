import { expect, test } from "vitest";
import { DESK, project } from "./support.js";

test("observers and health checks join the application, and describe shows them", async () => {
  const { succeed } = project({
    ...DESK,
    "src/app.ts": `import { Application } from "agboss";
import { Desk } from "./desk.workflow.js";

@Application({ name: "desk", version: "1", workflows: [Desk] })
export class DeskApp {}
`,
  });
  expect(await succeed("g", "observer", "audit")).toContain("audit.observer.ts");
  expect(await succeed("g", "health-check", "db")).toContain("db.health-check.ts");
  expect(await succeed("describe")).toContain("observers: AuditObserver\nhealth checks: db-health-check");
});
