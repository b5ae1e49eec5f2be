import { expect, test } from "vitest";
import { CLI, printedBy, runNode } from "../hosts/processes.js";
import { tempProject } from "../support/project.js";

/** `store` gives the source that imports a store's provider as `provide`, and that of its options. */
export function sharesABudget(store: () => Promise<{ imports: string; options: object }>) {
  test("two processes share a budget, which counts the call that a third died in", async () => {
    const { imports, options } = await store();
    const { directory } = tempProject({
      "src/main.ts": `
        import { Agent, Application, Budget, BudgetPeriod, BudgetScope, chain, Clock, createApp, Injectable,
          Workflow, WorkflowFinish, WorkflowStart } from "agboss";
        import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
        import { ModelProvider } from "agboss/models";
        import { type Duration, seconds, usd } from "agboss/units";
        ${imports}
        declare const process: any, console: any, setTimeout: any, clearTimeout: any;
        const dies = process.argv[2] === "dies";

        @ModelProvider({ name: "scripted-model-provider", serves: ["*"] })
        export class Scripted {
          async chat() {
            if (dies) process.kill(process.pid, "SIGKILL");
            await new Promise((resolve) => setTimeout(resolve, 100));
            return { text: "Done.", usage: { inputTokens: 1, outputTokens: 50 } };
          }
        }
        @Injectable()
        export class Noon extends Clock {
          now() { return new Date("2030-01-30T12:00:00Z"); }
          schedule({ milliseconds }: Duration, callback: () => void) {
            const timer = setTimeout(callback, milliseconds);
            return () => clearTimeout(timer);
          }
        }
        @WorkflowStart({ name: "ask", input: WorkflowStartTextDto }) export class Ask {}
        @WorkflowFinish({ name: "done", output: WorkflowFinishTextDto }) export class Done {}
        @Agent({ name: "writer", prompt: "Write.", model: "m", maxTokens: 100,
          price: { inputPerMillion: 0, outputPerMillion: 10_000 } })
        export class Writer {}
        @Workflow({ name: "writing", version: "1", flow: [chain(Ask, Writer, Done)] }) export class Writing {}
        @Budget({ name: "daily-budget", scope: BudgetScope.Application, period: BudgetPeriod.Day })
        export class Daily { maxSpend() { return usd(10); } }
        @Application({ name: "desk", version: "1", workflows: [Writing], budgets: [Daily], providers: [Scripted, Noon] })
        export class Desk {}

        const store = provide({ ...${JSON.stringify(options)}, lease: seconds(dies ? 1 : 600) });
        const app = await createApp(Desk, { providers: [store] });
        const runs = Array.from({ length: dies ? 1 : 25 }, () =>
          app.execute(Ask, { text: "Hello" }).then(({ status }) => status, ({ code }) => code));
        console.log(JSON.stringify(await Promise.all(runs)));
        await app.close();`,
    });
    await printedBy(directory, CLI, "build");
    expect(await runNode(directory, "dist/main.js", "dies")).toMatchObject({ status: null, output: "" });
    const printed = await Promise.all([1, 2].map(() => printedBy(directory, "dist/main.js")));

    // The lost call counts as $1. Each other costs $0.50, and starts only while $1 is left.
    expect(printed.flatMap((text) => JSON.parse(text)).sort()).toEqual([
      ...Array(17).fill("finished"),
      ...Array(33).fill("limit.budget"),
    ]);
  });
}
