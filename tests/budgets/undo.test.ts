import {
  chain,
  ROUTER_FACTORY,
  type RouterFactory,
  Workflow,
  WorkflowAction,
  WorkflowSettings,
} from "agboss";
import { routeTo, testWith } from "agboss/testing";
import { usd } from "agboss/units";
import { expect } from "vitest";
import { failureOf, TextFinish, TextStart } from "../runtime/components.js";

/** Asks a scripted model how to refund, and fails if it may not. */
@WorkflowAction({ name: "refund", deps: [ROUTER_FACTORY] })
export class Refund {
  constructor(private readonly routers: RouterFactory) {}

  async execute() {
    const options = ["card", "voucher"].map((name) => ({ name, description: `By ${name}` }));
    const outcome = await this.routers("method").route({ input: "Refund it", options });
    if (outcome.kind === "failed") throw new Error(outcome.reason);
  }
}

@WorkflowAction({ name: "charge", compensate: Refund })
export class Charge {
  execute() {
    return {};
  }
}

@WorkflowAction({ name: "ship" })
export class Ship {
  execute() {
    throw new Error("Out of stock");
  }
}

@Workflow({
  name: "sale",
  version: "1",
  defaults: { router: { model: "scripted" } },
  flow: [chain(TextStart, Charge, Ship, TextFinish)],
})
export class Sale {
  settings() {
    return WorkflowSettings.builder()
      .limits({ perRun: { cost: usd(0) } })
      .build();
  }
}

testWith(Sale)(
  "an action that the runner calls to undo is exempt from the cost limit",
  async ({ app, mockLlm }) => {
    mockLlm(ROUTER_FACTORY).thenReturn(routeTo("card").costing(usd(0.5)));
    const error = await failureOf(app.execute(TextStart, { text: "One mug" }));
    expect(error).toMatchObject({
      compensations: [{ node: "charge", status: "done" }],
      spend: { totalUsd: 0.5 },
    });
  },
);
