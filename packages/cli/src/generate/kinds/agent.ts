import { posix } from "node:path";
import { FINISH_TEXT, sameShape } from "@agboss/compiler";
import type { ComponentId, FlowNode, InputField, RouterPart, Shape, StepNode, RagUse } from "@agboss/core";
import { Node } from "ts-morph";
import { CommandError } from "../../failure.js";
import { named } from "../choose.js";
import type { Generator, Request } from "../generator.js";
import type { Name } from "../name.js";
import { api, type Export } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import { styled } from "../source/style.js";
import type { Workflow } from "../survey.js";
import { fieldsArrivingAt, lacksText } from "../wiring/arrivals.js";
import { inUse } from "../wiring/in-use.js";
import type { Step } from "../wiring/link.js";
import { hasRouterModel, modelCode } from "../wiring/model.js";
import {
  chooseLink,
  chosenWorkflow,
  editorOf,
  isStep,
  noteLink,
  reachedFrom,
  stepsOf,
} from "../wiring/placement.js";
import { fieldFor, inputCode, shapeCode } from "../wiring/shapes.js";
import { bindingCode } from "./rag.js";

/** What an agent reads and gives. With neither, it reads the task and answers text. */
interface Signature {
  readonly input?: readonly InputField[] | undefined;
  readonly output?: readonly Shape[] | undefined;
  readonly tools?: readonly ComponentId[];
  readonly rag?: readonly RagUse[] | undefined;
}

export const agent: Generator = {
  kind: "agent",
  takes: ["router", "after"],
  run(request) {
    const workflow = chosenWorkflow(request);
    const declared = declareAgent(request.name, workflow.folder, request);
    const old = inUse("agent", declared, workflow, request);
    const router = old ? undefined : chooseRouter(workflow, request);
    const signature = old
      ? { input: old.input, output: old.answers.map(({ shape }) => shape), tools: old.tools, rag: old.rag }
      : router
        ? addAsRoute(declared, router, workflow, request)
        : addAsStep(declared, workflow, request);
    writeAgent(request.name, declared, modelCode(workflow, request), signature, request);
  },
};

export function declareAgent(name: Name, folder: string, { plan }: Request): Export {
  return plan.declare(name.className, `${folder}/agents/${name.file}`, name.full);
}

export function writeAgent(
  name: Name,
  declared: Export,
  model: string,
  { input, output = [], tools = [], rag }: Signature,
  { plan, survey }: Request,
): void {
  const promptFile = `${name.stem}.prompt.md`;
  plan.module([declared], (use) => {
    const options = optionLines({
      name: `"${name.full}"`,
      description: `"Handles requests about ${name.words}"`,
      promptUrls: `["./${promptFile}"]`,
      model,
      input: input && (inputCode(input, survey, use) ?? "{}"),
      output: shapeCode(output, survey, use),
      tools: tools.length > 0 && `[${tools.map((id) => use(survey.exportOf(id))).join(", ")}]`,
      rag: rag && `[${rag.map((one) => bindingCode(survey.exportOf(one.use), one.mode, use)).join(", ")}]`,
    });
    return `@${use(api("Agent"))}(${options})\nexport class ${declared.name} {}`;
  });
  plan.textFile(
    `${posix.dirname(declared.from)}/${promptFile}`,
    `You handle requests about ${name.words}.\n\nBe brief. If you do not know something, say so instead of guessing.\n`,
  );
}

/** The router that `--router` names; otherwise the one that a text agent suits best. */
function chooseRouter(workflow: Workflow, { options, survey }: Request): StepNode | undefined {
  if (options.after !== undefined) return undefined;
  const routers = stepsOf(workflow, "router");
  const obstacleOf = ({ component, picksBranches, depth }: StepNode): string | undefined => {
    if (!survey.isOwn(component)) return "comes from another package";
    if (survey.component(component).part.kind !== "router") return "counts the votes of a quorum";
    return picksBranches || depth > 0 ? "belongs to a parallel launch" : undefined;
  };
  if (options.router !== undefined) {
    const router = named(routers, "router", options.router, `router of ${workflow.name}`);
    const obstacle = obstacleOf(router);
    if (!obstacle) return router;
    throw new CommandError(`${router.name} ${obstacle}, so it cannot be given a route.`, {
      fix: "Name another router, or a place with --after.",
    });
  }
  const usable = routers.filter((router) => !obstacleOf(router));
  const byModel = usable.filter(
    ({ component }) => (survey.component(component).part as RouterPart).decidedBy === "model",
  );
  return byModel.sort((a, b) => b.exits.length - a.exits.length)[0] ?? usable[0];
}

function addAsRoute(declared: Export, router: StepNode, workflow: Workflow, request: Request): Signature {
  const { name, options, plan, survey } = request;
  const part = survey.component(router.component).part as RouterPart;
  const to = destinationAfter(router, workflow, request);
  const output = to.kind === "finish" ? outputFor(to, router, workflow, request) : undefined;
  // What another route's target reads is known to be there when this router has chosen.
  const sibling = part.routes
    .map(({ targets }) => survey.component(targets[0]?.component ?? part.id).part)
    .find((one) => one.kind === "agent" || one.kind === "action");
  const read = [sibling?.input, part.input].find((fields) => fields?.length);
  const input = lacksText(workflow, router) ? (read ?? fieldsArrivingAt(workflow, router)) : output && read;

  const { options: decorator, use, style } = plan.optionsOf(part.id);
  const routes = decorator.get("routes");
  const isBare =
    Node.isArrayLiteralExpression(routes) &&
    !routes.getElements().some((one) => Node.isObjectLiteralExpression(one));
  const prompt = part.decidedBy === "model" ? `, prompt: "The request is about ${name.words}."` : "";
  decorator.append(
    "routes",
    isBare ? use(declared) : styled(`{ target: ${use(declared)}${prompt} }`, style),
    true,
  );
  // With a single route the router has needed no model.
  if (survey.analysis.model.withoutModel.has(part.id) && !hasRouterModel(workflow, request)) {
    decorator.add("model", styled(modelCode(workflow, request), style));
  }
  editorOf(workflow, request).addRoute(router, stepOf(declared, output, request), to);

  const hint =
    options.router === undefined && stepsOf(workflow, "router").length > 1
      ? " --router picks another router."
      : "";
  plan.notes.push(
    `Put ${name.full} behind ${router.name}, leading to ${to.name} in ${workflow.name}.${hint}`,
  );
  if (survey.analysis.model.withoutModel.has(part.id) && part.decidedBy === "model") {
    plan.notes.push(`${router.name} now asks a model. ${scriptAdvice(part.className)}`);
  }
  if (part.decidedBy === "code") {
    plan.notes.push(
      `${router.name} decides in code: have ${part.className}.route return ${declared.name} when it should run.`,
    );
  }
  return { input, output };
}

function addAsStep(declared: Export, workflow: Workflow, request: Request): Signature {
  const link = chooseLink(
    workflow,
    request,
    editorOf(workflow, request).links(),
    ({ to }) => to.kind === "finish",
  );
  const carried = link.carries && [link.carries];
  const isText = !link.carries || sameShape(link.carries, FINISH_TEXT) || link.from.kind === "start";
  const output =
    link.to.kind === "finish"
      ? outputFor(link.to, link.from, workflow, request)
      : isText
        ? undefined
        : carried;
  link.insertStep(stepOf(declared, output, request));
  if (request.options.after === undefined) {
    request.plan.notes.push(`${workflow.name} has no router to give a route.`);
  }
  noteLink(workflow, request, link);
  request.plan.notes.push(`Runs along this path now ask its model. ${scriptAdvice(declared.name)}`);
  const input = carried?.map(fieldFor);
  return lacksText(workflow, link.from)
    ? { input: input ?? fieldsArrivingAt(workflow, link.to), output }
    : { input: output && input, output };
}

function scriptAdvice(className: string): string {
  return `Tests that pass through it need a script for it: mockLlm(${className}).thenReturn(…).`;
}

function stepOf(declared: Export, output: readonly Shape[] | undefined, { survey }: Request): Step {
  return { kind: "agent", class: declared, returns: output && ((use) => shapeCode(output, survey, use)) };
}

/** Back to the router, if that is where transitions lead its other agents; otherwise to the nearest finish. */
function destinationAfter(router: StepNode, workflow: Workflow, request: Request): StepNode {
  const { graph, notation } = workflow.flow;
  const loops = router.exits.some(({ to }) =>
    graph.nodes[to]?.exits.some((exit) => graph.nodes[exit.to] === router),
  );
  if (loops && notation === "transitions") return router;
  const finishes = reachedFrom(workflow, router)
    .filter(isStep)
    .filter(({ kind }) => kind === "finish");
  const finish = finishes.find((one) => !outputFor(one, router, workflow, request)) ?? finishes[0];
  if (finish) return finish;
  throw new CommandError(`No finish follows ${router.name}.`, {
    fix: "Correct what `agboss check` reports first.",
  });
}

/** What an agent has to give for a finish to have its result; nothing if that is text. */
function outputFor(
  finish: StepNode,
  after: FlowNode,
  workflow: Workflow,
  { survey }: Request,
): Shape[] | undefined {
  const { part } = survey.component(finish.component);
  if (part.kind !== "finish" || finish.result === "latestText") return undefined;
  const read = part.input?.flatMap(({ shapes }) => shapes) ?? [part.output];
  const given = reachedFrom(workflow, after).flatMap(({ exits }) => exits.flatMap(({ writes }) => writes));
  const shape =
    read.find((one) => given.some((write) => sameShape(write.shape, one))) ?? read[0] ?? part.output;
  return sameShape(shape, FINISH_TEXT) ? undefined : [shape];
}
