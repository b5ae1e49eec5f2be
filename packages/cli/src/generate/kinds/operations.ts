import { posix } from "node:path";
import { UsageError } from "../../failure.js";
import type { Generator, Request } from "../generator.js";
import { api, apiType, type Use } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";

export const healthCheck: Generator = {
  kind: "health-check",
  takes: [],
  run(request) {
    const { full, className } = request.name;
    addToApplication(request, "healthChecks", (use) => {
      const result = use(api("HealthCheckResult"));
      const timeout = `${use({ name: "seconds", from: "agboss/units" })}(2)`;
      return `
@${use(api("HealthCheck"))}(${optionLines({ name: `"${full}"`, timeout })})
export class ${className} implements ${use(apiType("HealthCheckHandler"))} {
  check(): ${result} {
    // Probe the dependency here. It may be async, and to throw is to be unhealthy.
    return ${result}.healthy();
  }
}`;
    });
  },
};

export const observer: Generator = {
  kind: "observer",
  takes: [],
  run(request) {
    addToApplication(
      request,
      "observers",
      (use) => `
@${use(api("Injectable"))}()
export class ${request.name.className} implements ${use(apiType("OnExecutionEnd"))} {
  onExecutionEnd(event: ${use(apiType("ExecutionEndEvent"))}): void {
    // Record event.workflow, event.status and event.duration here.
    void event;
  }
}`,
    );
  },
};

function addToApplication(
  { name, options, plan, survey }: Request,
  key: "healthChecks" | "observers",
  code: (use: Use) => string,
): void {
  if (options.workflow !== undefined) {
    throw new UsageError(`--workflow has no meaning for a new ${name.suffix}.`, { fix: "Leave it out." });
  }
  const [application, second] = survey.analysis.model.components
    .own("application")
    .filter(({ span }) => !/\.(test|spec)\.\w+$/.test(span.file));
  const folder = application
    ? posix.dirname(application.span.file)
    : (survey.workflows[0]?.folder ?? `${survey.directory}/src`);
  const declared = plan.declare(name.className, `${folder}/${name.suffix}s/${name.file}`);
  plan.module([declared], code);
  if (!application || second) {
    plan.notes.push(`List ${declared.name} in the \`${key}\` of an application.`);
    return;
  }
  const { id, className, [key]: listed = [] } = application.part;
  if (!listed.some((one) => one === survey.declared(declared)?.part.id)) {
    const { options: decorator, use } = plan.optionsOf(id);
    decorator.append(key, use(declared), listed.length > 0);
  }
  plan.notes.push(`${declared.name} is in the \`${key}\` of ${className}.`);
}
