import { type ComponentId, known, type StartPart, type WorkflowPart, type WorkflowPlan } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { Budgets } from "../budgets/budgets.js";
import { BuiltIns, type DeclaredContexts } from "../container/built-ins.js";
import type { ConnectionOptions } from "../container/connections.js";
import { Container } from "../container/container.js";
import { Clock, IdGenerator, SystemClock } from "../container/infrastructure.js";
import { planContainer } from "../container/plan.js";
import type { ContainerPlan } from "../container/planner.js";
import { Validators } from "../dto/validators.js";
import { Steps } from "../effects/steps.js";
import { ErrorClassifier } from "../engine/error-classes.js";
import { chooseEnvironment, type ChosenEnvironment, type EnvironmentChoice } from "../environment/choose.js";
import { modelVariables } from "../environment/model-variables.js";
import { checkHealthSettings } from "../health/settings.js";
import { type Features, loadFeatures } from "../link/features.js";
import { Links } from "../link/link.js";
import { allWorkflows, listedWorkflows } from "../link/members.js";
import { MemorySettings } from "../memory/settings.js";
import type { ChatModel } from "../models/chat-model.js";
import type { Observers } from "../observers/observers.js";
import type { Privacy } from "../pii/privacy.js";
import { applyProfile } from "../profiles/profiles.js";
import { Settings } from "../settings/settings.js";
import { planOf } from "../stages/stages.js";
import {
  BaseCheckpointSaver,
  CostLedgerRepository,
  ExecutionRecordRepository,
  PausedExecutionRepository,
} from "../store/contracts.js";
import { MemoryStore } from "../store/memory/memory-store.js";
import type { Repositories, Store } from "../store/store.js";
import type { Duration } from "../units/units.js";

/** Where a run can begin. */
export interface Entrance {
  readonly workflow: WorkflowPart;
  readonly start: StartPart;
  readonly node: string;
}

/** Makes an app's way to its models, once it has its container and its settings. */
export type ModelFactory = (app: Assembly) => ChatModel;

export type StartOptions = ConnectionOptions & EnvironmentChoice & { readonly profile?: string | undefined };

/** Everything that an app's runs share. */
export class Assembly {
  readonly container: Container;
  readonly clock: Clock;
  readonly ids: IdGenerator;
  readonly store: Repositories;
  /** Whether another app can reach the store. */
  readonly isStoreShared: boolean;
  readonly settings: Settings;
  readonly budgets: Budgets;
  readonly memory: MemorySettings;
  /** Absent without a PII policy or a masked field. */
  readonly privacy: Privacy | undefined;
  readonly model: ChatModel;
  readonly validators: Validators;
  readonly errors: ErrorClassifier;
  readonly steps = new Steps(this);
  /** Absent in an app with no observer and no tracer. */
  observers: Observers | undefined;
  readonly openDispatcher: ContainerPlan["openDispatcher"];
  /** By the class of the start. */
  readonly entrances = new Map<unknown, Entrance>();
  private readonly plans: ReadonlyMap<ComponentId, WorkflowPlan>;

  private constructor(
    readonly links: Links,
    plan: ContainerPlan,
    readonly features: Features,
    private readonly opened: Store,
    modelFor: ModelFactory,
    readonly undoWait: Duration,
    readonly environment: ChosenEnvironment,
  ) {
    const workflows = allWorkflows(links);
    const container = new Container(
      plan,
      new BuiltIns(links.root.part, opened, contextsOf(links), environment, features),
    );
    this.container = container;
    this.openDispatcher = plan.openDispatcher;
    this.clock = container.get(Clock);
    this.ids = container.get(IdGenerator);
    this.store = {
      checkpoints: container.get(BaseCheckpointSaver),
      executions: container.get(ExecutionRecordRepository),
      pauses: container.get(PausedExecutionRepository),
      ledger: container.get(CostLedgerRepository),
    };
    this.isStoreShared = !!plan.store || this.store.checkpoints !== opened.checkpoints;
    this.settings = new Settings(workflows, links, (workflow) => container.instanceOf(workflow));
    this.memory = new MemorySettings(links, container);
    for (const { component, model } of this.memory.compactions) {
      this.settings.modelUses.push({ user: component, model: model.model });
    }
    this.privacy = features.masking && new features.masking.Privacy(this);
    this.budgets = new Budgets(this);
    this.model = modelFor(this);
    this.validators = new Validators((id) => links.ofKind(id, "dto").part);
    this.errors = new ErrorClassifier(workflows);
    this.plans = new Map(workflows.map((workflow) => [workflow.part.id, planOf(workflow, links, features)]));
    for (const { part: workflow } of listedWorkflows(links)) {
      for (const node of workflow.graph.nodes) {
        if (node.kind !== "start") continue;
        const { type, part } = links.ofKind(node.component, "start");
        this.entrances.set(type, { workflow, start: part, node: node.name });
      }
    }
  }

  /** Opens the store, creates the components and calls their hooks. It contacts no model. */
  static async start(
    root: AnyClass,
    providers: readonly unknown[],
    modelFor: ModelFactory,
    undoWait: Duration,
    { processEnv, standInFor, profile, ...choice }: StartOptions,
  ): Promise<Assembly> {
    const links = new Links(root, providers);
    applyProfile(links, profile);
    const environment = chooseEnvironment(links.root, { ...choice, processEnv });
    const plan = planContainer(links, providers);
    const features = await loadFeatures(links, plan.tracing?.features);
    checkHealthSettings(links);
    const tracer = await plan.tracing?.open();
    const store = plan.store ? await plan.store.open() : new MemoryStore();
    try {
      const assembly = new Assembly(links, plan, features, store, modelFor, undoWait, environment);
      assembly.observers = features.observers?.Observers.of(assembly, tracer);
      const variables = modelVariables(environment, processEnv ?? process.env);
      await assembly.container.start({ links, processEnv, variables, standInFor });
      return assembly;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** Calls the hooks around `drain`, and then lets go of the connections. */
  async stop(drain: () => Promise<unknown>): Promise<void> {
    try {
      await this.container.stop(drain);
    } finally {
      await Promise.all([this.model.close(), this.opened.close()]);
    }
  }

  /** In milliseconds. Every entry takes the time, so the system's costs no `Date`. */
  now(): number {
    return this.clock instanceof SystemClock ? Date.now() : this.clock.now().getTime();
  }

  readonly planOf = (workflow: ComponentId): WorkflowPlan =>
    known(this.plans.get(workflow), "a workflow's plan");
}

function contextsOf(links: Links): DeclaredContexts {
  const { part } = links.root;
  if (part.kind !== "application") return {};
  const [tenant, execution] = [part.tenantContext, part.executionContext].map((id) =>
    id === undefined ? undefined : links.ofKind(id, "dto"),
  );
  return { tenant, execution };
}
