import { expect, test } from "vitest";
import { installedProject } from "./support.js";

const SOURCE = `import { Application, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { provideTemporal } from "agboss/temporal";

@WorkflowStart({ name: "echo-workflow-start", input: WorkflowStartTextDto })
export class Start {}

@WorkflowFinish({ name: "echo-workflow-finish", output: WorkflowStartTextDto })
export class Finish {}

@Workflow({ name: "echo-workflow", version: "1", flow: [start(Start).returns(WorkflowStartTextDto).toFinish(Finish)] })
export class Echo {}

@Application({ name: "echo", version: "1", workflows: [Echo], providers: [provideTemporal({ address: "127.0.0.1:1" })] })
export class EchoApplication {}
`;

test("an app on Temporal builds without the SDK, and each process asks for the packages that it lacks", async () => {
  const project = await installedProject({ "src/echo.ts": SOURCE });
  await project.succeed("npx", "--no", "agboss", "build");
  const failure = async (...args: string[]) => {
    const { status, stderr } = await project.npx("agboss", ...args);
    expect([status, stderr]).toEqual([1, expect.stringContaining("[temporal.missing-sdk]")]);
    return stderr.match(/npm install [^`]+/g);
  };
  const forWorkers =
    "npm install @temporalio/client @temporalio/worker @temporalio/workflow @temporalio/activity";
  expect(await failure("runs")).toEqual(["npm install @temporalio/client", forWorkers]);

  await project.install("@temporalio/client");
  expect(await failure("worker")).toEqual([forWorkers]);
});
