import { randomUUID } from "node:crypto";
import type { Answer } from "@agboss/runtime";
import type { ForkPlan, NewRun, PauseAnswer, Run, RunPage, RunStatus } from "@agboss/studio";
import { select } from "../../project/selection.js";
import { startClassOf, targetsIn } from "../../run/find-start.js";
import { Refusal } from "../refusal.js";
import { rowOf, runOf } from "./run-view.js";
import type { Workspace } from "./workspace.js";

const PAGE_SIZE = 50;

/** What the page can ask of the app. The operator acts as each run's owner. No call waits for a run to end. */
export class Operations {
  private readonly id = randomUUID();

  constructor(private readonly workspace: Workspace) {}

  async list(query: {
    readonly status?: string | undefined;
    readonly cursor?: string | undefined;
  }): Promise<RunPage> {
    const { runs } = await this.workspace.appOf();
    const { tenant } = this.workspace.options;
    const status = query.status as RunStatus | undefined;
    const { items, next } = await runs.list({ status, cursor: query.cursor, tenant, limit: PAGE_SIZE });
    return { runs: items.map(rowOf), next };
  }

  async show(id: string): Promise<Run> {
    return runOf(this.workspace.project, await this.workspace.locate(id));
  }

  async start({ workflow: name, start, input, thread, owner }: NewRun): Promise<{ readonly id: string }> {
    const { project, options } = this.workspace;
    const workflow = select(project, options.app).workflows.find((one) => one.name === name);
    const target = workflow && targetsIn(project, workflow, workflow).find(({ node }) => node === start);
    if (!target) throw new Refusal({ code: "run.unknown-start", message: "The app has no such start." });
    const app = await this.workspace.appOf(name);
    const { tenant, execution } = options;
    return accepted((accept) =>
      app.begin(startClassOf(app, target), input, { thread, owner, tenant, execution }, ({ executionId }) =>
        accept({ id: executionId }),
      ),
    );
  }

  async answer(id: string, { answeredBy, ...answer }: PauseAnswer): Promise<void> {
    const { app, record } = await this.workspace.locate(id);
    const { threadId, tenantId: tenant, owner, status } = record;
    // Its thread may have gone on to another run, which this answer must not reach.
    if (status !== "running" && status !== "paused") {
      throw new Refusal({ code: "run.not-paused", message: `The run is ${status}.` });
    }
    const who = answeredBy === undefined ? { owner } : { answeredBy };
    await accepted((accept) =>
      app.answer(threadId, answer as Answer, { ...who, tenant }, () => accept(undefined)),
    );
  }

  async cancel(id: string, { force }: { readonly force?: boolean }): Promise<void> {
    const { app, record } = await this.workspace.locate(id);
    await app.cancelRun(record.threadId, id, { owner: record.owner, tenant: record.tenantId, force });
  }

  async planFork(id: string, step: string): Promise<ForkPlan> {
    const { app, record } = await this.workspace.locate(id);
    return { ...(await app.runs.planFork(id, step, { tenant: record.tenantId })), app: this.id };
  }

  async fork(
    id: string,
    plan: { readonly step: string; readonly app: string },
  ): Promise<{ readonly id: string }> {
    const { app, record } = await this.workspace.locate(id);
    if (plan.app !== this.id) {
      const message = "The code has changed since this fork was planned.";
      throw new Refusal({
        code: "run.incompatible-version",
        message,
        fix: "Read the new plan, and fork again.",
      });
    }
    const { owner, tenantId: tenant } = record;
    return accepted((accept) =>
      app.runs.fork(id, plan.step, {
        owner,
        tenant,
        onStored: ({ executionId }) => accept({ id: executionId }),
      }),
    );
  }

  /** Recovers this run and no other: opening the studio on a shared store must not set its runs going. */
  async continue(id: string): Promise<void> {
    const { app } = await this.workspace.locate(id);
    let stopWaiting: (() => void) | undefined;
    await accepted(async (accept) => {
      stopWaiting = app.runner.whenDriven(id, () => accept(undefined));
      const [outcome] = await app.recoverRuns([id]);
      if (outcome?.status === "skipped") throw outcome.error;
      if (outcome) return accept(undefined);
      const fix = "If that process has died, try again when its lease has run out: 30 seconds, by default.";
      throw new Refusal({ code: "run.thread-busy", message: "Another process holds this run.", fix });
    }).finally(() => stopWaiting?.());
  }
}

/** Resolves when the call is accepted, and rejects only if it is refused. How its run ends is in the store. */
function accepted<Value = undefined>(
  call: (accept: (value: Value) => void) => Promise<unknown>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    call(resolve).catch(reject);
  });
}
