import { callTool, override, replyWith, routeTo, testTool, testWith } from "agboss/testing";
import { describe, expect } from "vitest";
import { ChargeAction } from "./actions/charge.action.js";
import { ConfirmAction } from "./actions/confirm.action.js";
import { HoldAction } from "./actions/hold.action.js";
import { PriceAction } from "./actions/price.action.js";
import { RejectAction } from "./actions/reject.action.js";
import { SupportAgent } from "./agents/support.agent.js";
import { OrdersWorkflow } from "./orders.workflow.js";
import { QuestionRouter } from "./routers/question.router.js";
import { ReviewRouter } from "./routers/review.router.js";
import { OrdersRepository } from "./services/orders.repository.js";
import { PaymentsService } from "./services/payments.service.js";
import { FindOrder } from "./tools/find-order.tool.js";
import { RefundOrder } from "./tools/refund-order.tool.js";
import { AnswerWorkflowFinish } from "./workflow-finishes/answer.workflow-finish.js";
import { OrderWorkflowFinish } from "./workflow-finishes/order.workflow-finish.js";
import { OrderWorkflowStart } from "./workflow-starts/order.workflow-start.js";
import { QuestionWorkflowStart } from "./workflow-starts/question.workflow-start.js";

const test = testWith(OrdersWorkflow);

const orderOf = (sku: string) => ({ orderId: "A-7", email: "customer@example.com", lines: [{ sku }] });

describe("an order", () => {
  test("is paid when it is small", async ({ app, mockOf }) => {
    const result = await app.execute(OrderWorkflowStart, orderOf("KETTLE"));

    expect(result).toFollowPath([
      OrderWorkflowStart,
      PriceAction,
      ReviewRouter,
      ChargeAction,
      ConfirmAction,
      OrderWorkflowFinish,
    ]);
    expect(result).toFinishWith(OrderWorkflowFinish, {
      orderId: "A-7",
      status: "paid",
      total: { amount: "49.00", currency: "USD" },
    });
    expect(mockOf(OrdersRepository).save).toHaveBeenCalledWith("A-7", "paid");
  });

  test("is held, and not charged, when it is large", async ({ app, mockOf }) => {
    const result = await app.execute(OrderWorkflowStart, orderOf("ESPRESSO-MACHINE"));

    expect(result).toFollowPath([
      OrderWorkflowStart,
      PriceAction,
      ReviewRouter,
      HoldAction,
      OrderWorkflowFinish,
    ]);
    expect(result.output.status).toBe("held");
    expect(mockOf(PaymentsService).charge).not.toHaveBeenCalled();
  });

  test("is rejected when the shop does not sell the product", async ({ app }) => {
    const result = await app.execute(OrderWorkflowStart, orderOf("PIANO"));

    expect(result).toFollowPath([OrderWorkflowStart, PriceAction, RejectAction, OrderWorkflowFinish]);
    expect(result.output).toMatchObject({ status: "rejected", reason: expect.stringContaining("PIANO") });
  });

  test("is not saved when the payment fails", async ({ app, mockOf }) => {
    mockOf(PaymentsService).charge.mockRejectedValue(new Error("The card was declined."));

    await expect(app.execute(OrderWorkflowStart, orderOf("MUG"))).rejects.toThrow("The card was declined.");
    expect(mockOf(OrdersRepository).save).not.toHaveBeenCalled();
  });

  test("has its charge voided when it cannot be saved", async ({ app, mockOf }) => {
    const { charge, voidCharge } = mockOf(PaymentsService);
    mockOf(OrdersRepository).save.mockRejectedValue(new Error("The database is down."));

    const failure = await app.execute(OrderWorkflowStart, orderOf("MUG")).catch((error: unknown) => error);

    expect(failure).toHaveCompensated([ChargeAction]);
    expect(voidCharge).toHaveBeenCalledExactlyOnceWith(charge.mock.calls[0]?.[1]);
  });
});

test.for([true, false])(
  "a refund waits for a person, who approves it: %s (scripted models)",
  async (approved, { app, mockLlm, mockOf }) => {
    const { refund } = mockOf(PaymentsService);
    mockLlm(QuestionRouter).thenReturn(routeTo(SupportAgent));
    mockLlm(SupportAgent).thenReturn(callTool(RefundOrder, { orderId: "A-1042" }), replyWith("Noted."));

    const paused = await app.execute(QuestionWorkflowStart, { text: "Please refund A-1042." });

    expect(paused).toHavePausedAt(RefundOrder, { orderId: "A-1042" });
    expect(refund).not.toHaveBeenCalled();

    const result = await app.resume(paused.thread, { approved });

    expect(result).toFinishWith(AnswerWorkflowFinish, { text: "Noted." });
    expect(refund.mock.calls).toEqual(approved ? [["A-1042"]] : []);
  },
);

test("a question about an order is answered from the repository (scripted models)", async ({
  app,
  mockLlm,
}) => {
  mockLlm(QuestionRouter).thenReturn(routeTo(SupportAgent));
  mockLlm(SupportAgent).thenReturn(callTool(FindOrder, { orderId: "A-1042" }), replyWith("It has shipped."));

  const result = await app.execute(QuestionWorkflowStart, { text: "Where is A-1042?" });

  expect(result).toFinishWith(AnswerWorkflowFinish, { text: "It has shipped." });
  expect(mockLlm(SupportAgent)).toHaveCalledTools([FindOrder]);
  expect(mockLlm(SupportAgent).requests[1]?.messages.at(-1)?.text).toBe('{"status":"shipped"}');
});

test("the tool finds an order, or says that there is none", async () => {
  class OneHeldOrder {
    async statusOf(orderId: string) {
      return orderId === "B-1" ? ("held" as const) : undefined;
    }
  }
  const findOrder = await testTool(FindOrder, { overrides: [override(OrdersRepository, OneHeldOrder)] });

  await expect(findOrder.run({ orderId: "B-1" })).resolves.toEqual({ status: "held" });
  await expect(findOrder.run({ orderId: "B-2" })).rejects.toThrow("There is no order B-2.");
});
