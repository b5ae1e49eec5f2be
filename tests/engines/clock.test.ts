import { catchError, chain, from, Workflow, WorkflowPause } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { hours, minutes } from "agboss/units";
import { expect } from "vitest";
import { ConsentDto, Done, Go, go, Sorry } from "../sagas/components.js";
import { testWith } from "./engine.js";

@WorkflowPause({ name: "ask", input: WorkflowStartTextDto, output: ConsentDto, expiresAfter: hours(1) })
export class Ask {}
@WorkflowPause({ name: "remind", input: WorkflowStartTextDto, output: ConsentDto, expiresAfter: hours(1) })
export class Remind {}
@Workflow({
  name: "asking",
  version: "1",
  flow: [
    chain(Go, Ask, Done),
    catchError(Ask).next(Remind),
    catchError(Remind).next(Sorry),
    from(Remind, Sorry).next(Done),
  ],
})
export class Asking {}
@Workflow({ name: "asking", version: "2", flow: [chain(Go, Remind, Done)] })
export class Incompatible {}

const test = testWith(Asking);

test("`advance` has a paused run go on at each deadline in turn, after a restart too", async ({
  app,
  clock,
  restart,
}) => {
  const { stage } = await go(app);
  await restart();
  await clock.advance(minutes(119));
  expect((await app.pauses.list()).items).toMatchObject([
    { node: "remind", expiresAt: "2030-01-01T02:00:00.000Z" },
  ]);
  expect(stage.started).toEqual([]);
  await clock.advance(minutes(1));
  expect(stage.started).toEqual(["sorry"]);
});

test("`advance` passes over a run that the code cannot replay", async ({ app, clock, restart }) => {
  const { executionId } = await (await go(app)).ended;
  await restart(Incompatible);
  await clock.advance(hours(3));
  expect(await app.runs.get(executionId)).toMatchObject({ status: "paused" });
});
