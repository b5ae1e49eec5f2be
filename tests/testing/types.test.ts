import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { check } from "agboss/compiler";
import { expect, it } from "vitest";
import { REPOSITORY, tempProject, TSCONFIG } from "../support/project.js";

const EXAMPLE = join(REPOSITORY, "examples/orders/src");

const MISTAKES = `
test("mistakes", async ({ app, mockLlm, mockOf, clock }) => {
  // @ts-expect-error It resolves to a number.
  mockOf(PaymentsService).charge.mockResolvedValue("1");
  // @ts-expect-error There is no such method.
  mockOf(OrdersRepository).remove;
  // @ts-expect-error The id is text.
  callTool(FindOrder, { orderId: 1 });
  // @ts-expect-error Text has to be wrapped in replyWith.
  mockLlm(SupportAgent).thenReturn("text");
  // @ts-expect-error A number has no unit.
  await clock.advance(5);
  // @ts-expect-error The fake's method does not fit.
  override(OrdersRepository, class { statusOf() { return 1; } });
  // @ts-expect-error A path is a list.
  expect(await app.execute(QuestionWorkflowStart, { text: "" })).toFollowPath(SupportAgent);
  // @ts-expect-error The output has no such field.
  (await testTool(FindOrder).run({ orderId: "A-1" })).total;
});
`;

it("types the example's tests, and refuses mistakes in them", () => {
  const project = tempProject({ "tsconfig.json": TSCONFIG });
  cpSync(EXAMPLE, project.path("src"), { recursive: true });
  symlinkSync(join(REPOSITORY, "node_modules/vitest"), project.path("node_modules/vitest"), "junction");
  const file = "orders.workflow.test.ts";
  project.write({ [`src/${file}`]: readFileSync(join(EXAMPLE, file), "utf8") + MISTAKES });
  expect(check({ project: project.directory }).diagnostics).toEqual([]);
});
