import { known } from "@agboss/core";
import {
  checkCall,
  checkId,
  type EmbeddedApp,
  type ExecutionRecord,
  insideOf,
  unknownRun,
} from "@agboss/runtime";
import type { BuiltProject } from "../../project/built-project.js";
import { loadApp } from "../../project/load-app.js";
import { profileFor } from "../../project/profile.js";
import { type Module, select } from "../../project/selection.js";
import type { HostOptions } from "./protocol.js";

export interface Located {
  readonly app: EmbeddedApp;
  readonly record: ExecutionRecord;
}

/** The project's apps: that of its application, or else one for each workflow, made when first needed. */
export class Workspace {
  readonly roots: readonly Module[];
  private readonly opening = new Map<Module, Promise<EmbeddedApp>>();
  private readonly open: EmbeddedApp[] = [];

  constructor(
    readonly project: BuiltProject,
    readonly options: HostOptions,
  ) {
    const { application, workflows } = select(project, options.app);
    this.roots = application ? [application] : workflows;
  }

  get inFlight(): string[] {
    return this.open.flatMap(({ runner }) => [...runner.live.keys()]);
  }

  /** Without a workflow, any app will do: they share the store. */
  appOf(workflow?: string): Promise<EmbeddedApp> {
    const root = known(this.roots.find(({ name }) => name === workflow) ?? this.roots[0], "a root");
    const app = this.opening.get(root) ?? this.load(root);
    this.opening.set(root, app);
    return app;
  }

  /** A run of the studio's tenant, whoever owns it. */
  async locate(executionId: string): Promise<Located> {
    checkId("The run's id", executionId);
    const tenantId = checkCall("execute", { tenant: this.options.tenant }, []);
    const record = await (await this.appOf()).assembly.store.executions.find(executionId);
    if (record?.tenantId !== tenantId) throw unknownRun(executionId);
    return { app: await this.appOf(record.workflow), record };
  }

  async close(milliseconds: number): Promise<void> {
    await Promise.allSettled(this.open.map((app) => app.close({ timeout: { milliseconds } })));
  }

  private async load(root: Module): Promise<EmbeddedApp> {
    const { project, options } = this;
    const profile = profileFor(project, root, this.roots, options.profile);
    const app = insideOf(await loadApp(project, root, "create", { ...options, profile }), "the studio");
    this.open.push(app);
    return app;
  }
}
