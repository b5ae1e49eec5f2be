import { Application } from "agboss";
import { DailyBudget } from "./budgets/daily.budget.js";
import { ConsoleChannel } from "./channels/console.channel.js";
import { JobScoutEnvironment } from "./environments/job-scout-environment.js";
import { PostingsHealthCheck } from "./health-checks/postings.health-check.js";
import { JobScoutWorkflow } from "./job-scout.workflow.js";
import { GatewayModelProvider } from "./model-providers/gateway.model-provider.js";
import { ToolLogObserver } from "./observers/tool-log.observer.js";
import { ContactPiiPolicy } from "./pii-policies/contact.pii-policy.js";

@Application({
  name: "job-scout",
  version: "1.0.0",
  environment: JobScoutEnvironment,
  workflows: [JobScoutWorkflow],
  providers: [GatewayModelProvider, ConsoleChannel],
  piiPolicies: [ContactPiiPolicy],
  pseudonymKey: "pseudonymKey",
  budgets: [DailyBudget],
  healthChecks: [PostingsHealthCheck],
  observers: [ToolLogObserver],
})
export class JobScoutApplication {}
