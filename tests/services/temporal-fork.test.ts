import { randomUUID } from "node:crypto";
import { type ActionContext, chain, Workflow, WorkflowAction } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { provideTemporal } from "agboss/temporal";
import { testWith } from "agboss/testing";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, inject } from "vitest";
import { Done, Go } from "../sagas/components.js";

const folder = mkdtempSync(join(tmpdir(), "agboss-fork-"));
afterAll(() => rmSync(folder, { recursive: true }));

const ran: string[] = [];
export class Noted {
  execute(_state: unknown, { idempotencyKey }: ActionContext) {
    ran.push(idempotencyKey);
  }
}
@WorkflowAction({ name: "cancel-room" })
export class CancelRoom extends Noted {}
@WorkflowAction({ name: "room", compensate: CancelRoom })
export class Room extends Noted {}
@WorkflowAction({ name: "cancel-car" })
export class CancelCar extends Noted {}
@WorkflowAction({ name: "car", compensate: CancelCar })
export class Car extends Noted {}
@WorkflowAction({ name: "confirm" })
export class Confirm extends Noted {}
@Workflow({ name: "holiday", version: "1", flow: [chain(Go, Room, Car, Confirm, Done)] })
export class Holiday {}

const test = testWith(Holiday, {
  store: () => provideSqlite({ path: join(folder, "runs.db") }),
  engine: () => provideTemporal({ address: inject("temporalAddress"), taskQueue: randomUUID() }),
});

test("a fork on Temporal runs and undoes only its own steps", async ({ app, mockOf }) => {
  const { executionId } = await app.execute(Go, { text: "Oslo" });
  ran.length = 0;
  mockOf(Confirm).execute.mockRejectedValueOnce(new Error("full"));
  const failure = await app.runs.fork(executionId, "car").catch((error) => error);
  expect(failure).toHaveCompensated([Car]);
  expect(ran).toEqual([`${failure.executionId}:car`, `${failure.executionId}:car:compensation`]);
  expect(await app.runs.fork(executionId, "go")).toFinishWith(Done);
});
