import { DTOS, type Exit, type Flow, joinGives, MAX_ITEMS, type Node, type Read } from "./model.js";

/** What every generated flow imports. Handlers ask the run's `executionContext` what to do. */
export const SHARED_SOURCE = `import { Flag } from "agboss/dto";
export class Boom extends Error {}
${[...DTOS, "EndDto"].map((name) => `export class ${name} { @Flag() made!: boolean; }`).join("\n")}
`;

const HEADER = `// @ts-nocheck
import { Action, DecidedBy, FailurePolicy, Router, VisitsLimitExceededError, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { action, caseOf, catchError, from, listOf, oneOf, optional, route, router, start, variant, workflow } from "agboss";
import { toAction, toFinish, toRouter, toWorkflow } from "agboss";
import { Boom, EndDto, ${DTOS.join(", ")} } from "./shared.js";
`;

const shapeOf = ({ shape, optional }: Read) => (optional ? `optional(${shape})` : shape);
const inputOf = (reads: Read[]) =>
  `input: { ${reads.map((read, index) => `f${index}: ${shapeOf(read)}`).join(", ")} }`;
const valueOf = (shape: string) =>
  shape.startsWith("listOf") ? "ctx.executionContext.items()" : "{ made: true }";

/** A handler that reports its visit, may fail, and returns one of the results. */
function handler(method: string, name: string, reads: Read[], results: string[]) {
  const required = JSON.stringify(reads.flatMap(({ optional }, index) => (optional ? [] : [`f${index}`])));
  return `${method}(input, ctx) { return [${results.join(", ")}][ctx.executionContext.visit("${name}", input, ${required}, ${results.length})]; }`;
}

function actionClass(name: string, reads: Read[], gives: string[], extra = "") {
  const output =
    gives.length === 0 ? "" : `output: ${gives.length > 1 ? `oneOf(${gives.join(", ")})` : gives[0]},`;
  const results =
    gives.length > 1
      ? gives.map((shape) => `variant(${shape}, ${valueOf(shape)})`)
      : [gives[0] ? valueOf(gives[0]) : "undefined"];
  return `@Action({ name: "${name.toLowerCase()}-action", ${inputOf(reads)}, ${output} ${extra} })
export class ${name} { ${handler("execute", name, reads, results)} }`;
}

function classesOf(node: Node, { nodes }: Flow): string {
  const { name, reads, exits, maxVisits } = node;
  const id = name.toLowerCase();
  const limit = maxVisits ? `maxVisits: ${maxVisits}` : "";
  const targets = exits.map(({ to }) => nodes[to].name);
  switch (node.kind) {
    case "action":
      return actionClass(
        name,
        reads,
        exits.flatMap(({ gives }) => gives ?? []),
        limit,
      );
    case "launch":
      return [node, ...node.branches]
        .map((one) => actionClass(one.name, one.reads, one.gives ? [one.gives] : []))
        .join("\n");
    case "router":
      return `@Router({ name: "${id}-router", decidedBy: DecidedBy.Code, ${inputOf(reads)}, routes: [${targets.join(", ")}], ${limit} })
export class ${name} { ${handler("route", name, reads, targets)} }`;
    case "finish":
      return `@WorkflowFinish({ name: "end-workflow-finish", ${inputOf(reads)}, output: EndDto })
export class End { ${handler("finish", name, reads, [valueOf("EndDto")])} }`;
    case "workflow":
      return `@WorkflowStart({ name: "${id}-workflow-start", input: ${reads[0].shape} }) export class ${name}Start {}
@WorkflowFinish({ name: "${id}-workflow-finish", output: ${exits[0].gives} }) export class ${name}End {}
${actionClass(`${name}Inner`, reads, [`${exits[0].gives}`])}
@Workflow({ name: "${id}-workflow", version: "1", flow: [
  start(${name}Start).returns(${reads[0].shape}).toAction(${name}Inner).returns(${exits[0].gives}).toFinish(${name}End),
] })
export class ${name} {}`;
  }
}

function paths({ takes, nodes }: Flow): string[] {
  const kindOf = (index: number) => (nodes[index].kind === "launch" ? "action" : nodes[index].kind);
  const step = (index: number) =>
    `to${kindOf(index).replace(/^./, (first) => first.toUpperCase())}(${nodes[index].name})`;
  const returns = ({ gives, about }: Exit) =>
    gives ? `.returns(${gives}${about ? `, { about: ${about} }` : ""})` : "";
  const continuation = (node: Node): string => {
    const { exits } = node;
    if (node.kind === "router")
      return `.chooseOne(${exits.map(({ to }) => `route(${nodes[to].name})`).join(", ")})`;
    if (exits.length > 1) {
      const cases = exits.map(({ gives, to }) => `caseOf(${gives}).${step(to)}`);
      return `.returns(oneOf(${exits.map(({ gives }) => gives).join(", ")})).switch(${cases.join(", ")})`;
    }
    if (node.kind !== "launch") return `${returns(exits[0])}.${step(exits[0].to)}`;
    const options = [
      node.gives && `maxItems: ${MAX_ITEMS}`,
      node.policy === "skip" && "failure: FailurePolicy.Skip",
    ].filter(Boolean);
    return [
      node.gives ? `.returns(${node.gives})` : "",
      `.toParallelActions(${node.branches.map(({ name }) => name).join(", ")}, { ${options.join(", ")} })`,
      node.policy === "quorum" ? ".joinQuorum({ min: 1, max: 2 })" : ".join()",
      node.onJoinError === undefined ? "" : `.onJoinError(Error, ${step(node.onJoinError)})`,
      ...joinGives(node).map((read) => `.returns(${shapeOf(read)})`),
      `.${step(exits[0].to)}`,
    ].join("");
  };
  return [
    `start(Begin)${takes.map((shape) => `.returns(${shape})`).join("")}.${step(0)}`,
    ...nodes.slice(0, -1).map((node, index) => {
      const handlers = node.handlers.map(({ error, to }) => `.onError(${error}, ${step(to)})`);
      return `${kindOf(index)}(${node.name})${handlers.join("")}${continuation(node)}`;
    }),
  ];
}

function transitions({ nodes }: Flow): string[] {
  return [
    `from(Begin).next(${nodes[0].name})`,
    ...nodes.slice(0, -1).flatMap((node) => {
      const next = nodes[node.exits[0].to].name;
      const branches = node.kind === "launch" ? node.branches.map(({ name }) => name).join(", ") : "";
      const way =
        node.kind === "router"
          ? "routes()"
          : branches
            ? `nextParallel(${branches}), from(${branches}).join(${next})`
            : `next(${next})`;
      return [
        `from(${node.name}).${way}`,
        ...node.handlers.map(({ error, to }) => `catchError(${node.name}, ${error}).next(${nodes[to].name})`),
      ];
    }),
  ];
}

export function sourceOf(flow: Flow, notation: "paths" | "transitions"): string {
  return `${HEADER}
@WorkflowStart({ name: "begin-workflow-start", input: { ${flow.takes.map((shape) => `${shape}: ${shape}`).join(", ")} } })
export class Begin {}
${flow.nodes.map((node) => classesOf(node, flow)).join("\n")}
@Workflow({ name: "generated-workflow", version: "1", flow: [
  ${(notation === "paths" ? paths : transitions)(flow).join(",\n  ")},
] })
export class Generated {}
`;
}
