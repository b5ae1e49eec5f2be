import { expect, onTestFinished, test } from "vitest";
import { APPROVING, FAILING, WIDE } from "../durability/flows.js";
import { projectOf } from "../durability/project.js";
import { scriptedModel } from "../durability/scripted-model.js";
import { holding, named, stage } from "../durability/worker.js";
import { privateServer } from "./postgres.js";

test("runs go on through a crash of the server, and no effect repeats", async () => {
  const project = projectOf([WIDE, FAILING, APPROVING]);
  const model = await scriptedModel();
  onTestFinished(project.remove);
  onTestFinished(model.close);
  const server = await privateServer();

  const runs = [];
  for (const [flow, at] of [
    [WIDE, "parcel"],
    [FAILING, "hotelundo"],
    [APPROVING, "pay"],
  ] as const) {
    const { trial, start } = await stage(project.directory, model, flow, { url: server.url });
    const hold = holding(named(at));
    runs.push({ trial, hold, attending: trial.attend(start({ intercept: hold.intercept })) });
  }
  await Promise.all(runs.map(({ hold }) => hold.reached));
  await server.stop("crash");
  for (const { hold } of runs) hold.release();
  await server.start();

  for (const { trial, attending } of runs) {
    await expect(attending).resolves.toBeUndefined();
    await trial.check();
  }
});
