import { Client, Connection } from "@temporalio/client";
import { chain, Workflow } from "agboss";
import { seconds } from "agboss/units";
import { afterAll, expect } from "vitest";
import { Consent, Done, Go, go, Ship } from "../sagas/components.js";
import { address, testWith } from "./engine.js";

// What a closing worker leaves with the server, its successor gets only after a timeout.

const connection = Connection.lazy({ address });
afterAll(() => connection.close());
const describe = (id: string) => new Client({ connection }).workflow.getHandle(id).describe();

@Workflow({ name: "asking", version: "1", flow: [chain(Go, Consent, Done)] })
export class Asking {}
@Workflow({ name: "shipping", version: "1", flow: [chain(Go, Ship, Done)] })
export class Shipping {}

testWith(Asking)(
  "a worker that closes as its run pauses or ends leaves no decision behind",
  { repeats: 2 },
  async ({ app, restart }) => {
    const { executionId } = await app.execute(Go, { text: "x" }, { thread: "t" });
    await app.close();
    expect((await describe(executionId)).raw.pendingWorkflowTask).toBeFalsy();

    await restart();
    await app.resume("t", { answer: { by: "me" } });
    await app.close();
    expect((await describe(executionId)).raw.pendingWorkflowTask).toBeFalsy();
  },
);

testWith(Shipping)("a step that a close cuts off is handed back", async ({ app }) => {
  const { stage, ended } = await go(app);
  expect(stage.started).toEqual(["ship"]);
  await app.close({ timeout: seconds(0) });

  expect((await describe((await ended).executionId)).raw.pendingActivities).toMatchObject([
    { activityType: { name: "ship" }, lastFailure: { applicationFailureInfo: { type: "app.stopping" } } },
  ]);
});
