import { setImmediate as nextTurn } from "node:timers/promises";
import {
  Action,
  Agent,
  AutoApproveChannel,
  createApp,
  type Repositories,
  start,
  toAction,
  Tool,
  Workflow,
  WorkflowCancelledError,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { Text } from "agboss/dto";
import { provideSqlite } from "agboss/sqlite";
import { seconds } from "agboss/units";
import { expect, onTestFinished, test, vi } from "vitest";
import { opened } from "../stores/support.js";
import { tempProject } from "../support/project.js";
import { Lifeline } from "./mortal-store.js";
import { scriptedModel } from "./scripted-model.js";

const seen = new Set<string>();
const until = (event: string) => vi.waitUntil(() => seen.has(event), { timeout: 100_000, interval: 5 });

export class ErrandDto {
  @Text() text!: string;
}

@Tool({ name: "tip", description: "Tips", input: ErrandDto, output: ErrandDto, channel: AutoApproveChannel })
export class ErrandTool {
  run(errand: ErrandDto) {
    return errand;
  }
}

@Agent({
  name: "errand-agent",
  model: "scripted",
  prompt: "errand auto",
  input: { it: ErrandDto },
  output: ErrandDto,
  tools: [ErrandTool],
})
export class ErrandAgent {}

@Action({ name: "linger-action" })
export class LingerAction {
  execute() {
    return new Promise<void>(() => seen.add("lingers"));
  }
}

@Action({ name: "tidy-action" })
export class TidyAction {
  execute() {
    seen.add("tidies");
  }
}

@WorkflowStart({ name: "errand-workflow-start", input: ErrandDto })
export class ErrandStart {}

@WorkflowFinish({ name: "errand-workflow-finish", output: ErrandDto })
export class ErrandFinish {}

@Workflow({
  name: "errand-workflow",
  version: "1",
  flow: [
    start(ErrandStart)
      .returns(ErrandDto)
      .toAgent(ErrandAgent)
      .returns(ErrandDto)
      .toAction(LingerAction)
      .onError(WorkflowCancelledError, toAction(TidyAction).toFinish(ErrandFinish))
      .toFinish(ErrandFinish),
  ],
})
export class ErrandWorkflow {}

/** A poll reads the request before the commit that removes it, and answers while the ledger is being written. */
class SlowPoll extends Lifeline {
  override async pass(repository: keyof Repositories, method: string, args: unknown[]) {
    const isPoll = method === "findInboxes" && seen.has("commit");
    seen.add(method);
    if (method === "commit") await until("poll read");
    if (method === "saveAll") await until("poll answered").then(() => nextTurn());
    const result = await super.pass(repository, method, args);
    if (!isPoll) return result;
    seen.add("poll read");
    await until("saveAll");
    seen.add("poll answered");
    return result;
  }
}

test("a poll that is out of date does not cancel the steps that handle the cancel", async () => {
  const provider = provideSqlite({ path: tempProject({}).path("agboss.db") });
  const store = await opened(provider);
  const model = await scriptedModel();
  onTestFinished(model.close);
  const first = await createApp(ErrandWorkflow, {
    providers: [provider],
    processEnv: model.envFor(() => undefined),
  });
  const stopped = first.execute(ErrandStart, { text: "go" }).catch((error) => error);
  await until("lingers");
  await first.close({ timeout: seconds(0) });
  await store.pauses.requestCancel((await stopped).executionId);

  const second = await createApp(ErrandWorkflow, { providers: new SlowPoll(store).providers });
  onTestFinished(() => second.close());
  expect(await second.recover()).toMatchObject([
    { status: "finished", path: expect.arrayContaining(["tidy-action"]) },
  ]);
});
