import type { ComponentId } from "@agboss/core";
import type { Generator, Request } from "../generator.js";
import { api, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Workflow } from "../survey.js";
import { inUse } from "../wiring/in-use.js";
import { hasRouterModel, modelCode } from "../wiring/model.js";
import { chooseLink, chosenWorkflow, editorOf, noteLink, reachedFrom } from "../wiring/placement.js";

export const router: Generator = {
  kind: "router",
  takes: ["after"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const declared = plan.declare(name.className, `${workflow.folder}/routers/${name.file}`, name.full);
    const old = inUse("router", declared, workflow, request);
    const targets = old?.routes.flatMap((route) => route.targets.map(({ component }) => component)) ?? [
      addToFlow(declared, workflow, request),
    ];
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Makes the ${name.words} decision"`,
        prompt: `"Choose the route that suits the request best."`,
        model: !hasRouterModel(workflow, request) && modelCode(workflow, request),
        routes: `[${targets.map((id) => `{ target: ${use(survey.exportOf(id))} }`).join(", ")}]`,
        maxVisits: old?.maxVisits?.toString(),
      });
      return `@${use(api("Router"))}(${options})\nexport class ${declared.name} {}`;
    });
  },
};

/** Returns the target of its one route. */
function addToFlow(declared: Export, workflow: Workflow, request: Request): ComponentId {
  const links = editorOf(workflow, request)
    .links()
    .filter(({ insertRouter }) => insertRouter);
  const link = chooseLink(
    workflow,
    request,
    links,
    ({ to }) => to.kind === "agent",
    ({ to }) => reachedFrom(workflow, to).some(({ kind }) => kind === "agent"),
    ({ to }) => to.kind !== "router" && to.kind !== "finish",
  );
  link.insertRouter?.(declared);
  noteLink(workflow, request, link);
  request.plan.notes.push(
    `With one route it calls no model. Add another with \`agboss generate agent <name> --router ${request.name.full}\`.`,
  );
  return link.to.component;
}
