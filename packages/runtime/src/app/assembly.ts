import { type ComponentId, known, type WorkflowPlan } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { Container } from "../container/container.js";
import { planContainer } from "../container/plan.js";
import { Validators } from "../dto/validators.js";
import { ErrorClassifier } from "../engine/error-classes.js";
import { Links } from "../link/link.js";
import { allWorkflows } from "../link/members.js";
import type { ChatModel } from "../models/chat-model.js";
import { Settings } from "../settings/settings.js";

/** Everything that an app's runs share. Making one constructs the components, and contacts nothing. */
export class Assembly {
  readonly links: Links;
  readonly container: Container;
  readonly settings: Settings;
  readonly validators: Validators;
  readonly errors: ErrorClassifier;
  private readonly plans: ReadonlyMap<ComponentId, WorkflowPlan>;

  constructor(
    root: AnyClass,
    providers: readonly unknown[],
    readonly model: ChatModel,
  ) {
    const links = new Links(root, providers);
    const workflows = allWorkflows(links);
    this.links = links;
    this.container = new Container(planContainer(links, providers));
    this.settings = new Settings(workflows, links, (workflow) => this.container.instanceOf(workflow));
    this.validators = new Validators((id) => links.ofKind(id, "dto").part);
    this.errors = new ErrorClassifier(workflows);
    this.plans = new Map(workflows.map(({ part }) => [part.id, part]));
  }

  readonly planOf = (workflow: ComponentId): WorkflowPlan =>
    known(this.plans.get(workflow), "a workflow's plan");
}
