import { expect, test } from "vitest";
import { DESK, project } from "../generate/support.js";

test("a generated policy is wired once, and described", async () => {
  const { succeed } = project(DESK);
  await succeed("g", "pii-policy", "customer");
  await succeed("g", "pii-policy", "customer-pii-policy", "--force");
  expect(await succeed("describe")).toContain(
    "PII policy customer-pii-policy: replaces email, phone, postal-code, card-number,",
  );
});
