import { check } from "agboss/compiler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { SHOP } from "./shop.js";

const IMPORTS = `
import { Action, Agent, Application, Arbiter, Injectable, OnAnswer, Router, Tool, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { agent, anyOf, caseOf, catchError, chain, from, group, historyOf, listOf, node, oneOf, optional, parallel, provide, route, start, toAction } from "agboss";
import { ChargeAction, PRICE } from "./charge.js";
import { OrderDto } from "./dtos.js";
import { OrderStart, PaidFinish } from "./ends.js";
import { SizeRouter } from "./size.js";
import { SupportAgent } from "./support.js";
`;

const DECORATORS = [
  "Action",
  "Agent",
  "Application",
  "Arbiter",
  "Router",
  "Tool",
  "Workflow",
  "WorkflowFinish",
  "WorkflowStart",
];
const OPENING = "start(OrderStart).returns(OrderDto)";
const LAUNCH = `${OPENING}.toParallelAgents(SupportAgent)`;
const FLOWS = [
  ...["start", "start()", "agent()", "from()", "chain()", "catchError()", "node()", ",", "null"],
  ...[
    "toAgent",
    "toAgent()",
    "returns()",
    "switch()",
    "onError()",
    "toParallelAgents()",
    "toParallelAgents({})",
  ].map((call) => `${OPENING}.${call}`),
  ...["chooseOne()", "chooseOne(route())", "chooseOne(route)"].map(
    (call) => `${OPENING}.toRouter(SizeRouter).${call}`,
  ),
  ...[
    "switch(caseOf())",
    "onError(Error)",
    "onError(Error, toAction())",
    "returns(oneOf())",
    "returns(optional())",
  ].map((call) => `${OPENING}.toAction(ChargeAction).${call}`),
  ...[
    "joinQuorum()",
    "joinQuorumGroups()",
    "joinQuorumGroups(group())",
    "joinQuorumGroups(group(SupportAgent).min())",
    "acceptedBy().joinQuorum({ min: 1 })",
    "acceptedBy(anyOf()).joinQuorum({ min: 1 })",
    "join().onJoinError()",
  ].map((call) => `${LAUNCH}.${call}`),
  ...[
    "next()",
    "join()",
    "nextParallel()",
    "nextParallel(optional())",
    "batchParallel()",
    "joinQuorum()",
    "joinQuorum().routes(PaidFinish)",
    "next(node())",
  ].map((call) => `from(OrderStart).${call}`),
];
const HALF_TYPED = [
  ...DECORATORS.flatMap((name) => [
    `@${name}`,
    `@${name}()`,
    `@${name}({})`,
    `@${name}(null)`,
    `@${name}({ name })`,
  ]),
  ...["listOf()", "oneOf()", "optional()", "historyOf()", "listOf"].map(
    (shape) => `@Agent({ name: "a", model: "m", prompt: "p", input: { a: ${shape} } })`,
  ),
  ...["{}", "parallel()", "optional()", "node()"].map(
    (target) => `@Router({ name: "r", routes: [${target}] })`,
  ),
  "@Injectable({ deps: [,] })",
  `@Application({ name: "a", version: "1", workflows: [], providers: [provide()] })`,
  ...FLOWS.map(
    (flow) =>
      `@Workflow({ name: "half-workflow", version: "1", flow: [${flow}], providers: [provide(PRICE, 1)] })`,
  ),
];

test("every half-typed decorator gets a diagnostic on its own line", () => {
  const lines = HALF_TYPED.map((decorator, index) => `${decorator} export class Half${index} {}`);
  const text = `${IMPORTS}${lines.join("\n")}`;
  const { diagnostics } = check({ project: tempProject({ ...SHOP, "src/half.ts": text }).directory });

  const reported = new Set(diagnostics.map(({ excerpt }) => excerpt));
  expect(lines.filter((line) => !reported.has(line))).toEqual([]);
  expect(diagnostics.filter(({ file }) => file !== "src/half.ts")).toEqual([]);
});

test("constants and classes that are defined in terms of themselves end in diagnostics", () => {
  const text = `${IMPORTS}
const a: object = { ...b };
const b: object = { ...a };
@Agent({ ...a, name: "a", model: "m" }) export class Circular {}
@Injectable() export class Hen extends Egg {}
@Injectable() export class Egg extends Hen {}
`;
  const { diagnostics } = check({ project: tempProject({ ...SHOP, "src/half.ts": text }).directory });
  expect(diagnostics.map(({ code }) => code)).toEqual(
    expect.arrayContaining(["agent.dynamic-options", "TS2506"]),
  );
});

test("source that is cut short, or has a part deleted, gives diagnostics that lie inside its files", () => {
  const project = tempProject(SHOP);
  const sources = Object.entries(SHOP).filter(([name]) => name.endsWith(".ts"));
  const damage = fc.record({ at: fc.nat(9999), length: fc.constantFrom(0, 1, 1, 2, 3, 8, 30, Infinity) });
  const rounds = fc.sample(fc.array(damage, { minLength: sources.length, maxLength: sources.length }), {
    seed: 2026,
    numRuns: 20,
  });

  const failures = rounds.filter((round) => {
    const damaged = sources.map(([name, text], index) => {
      const tokens = text.match(/\w+\s*|[^]\s*/g);
      tokens.splice(round[index].at % tokens.length, round[index].length);
      return [name, tokens.join("")];
    });
    project.write(Object.fromEntries(damaged));
    const { ok, diagnostics } = check({ project: project.directory });
    for (const { file, line, excerpt, message } of diagnostics) {
      expect(project.read(file).split("\n")[line - 1], message).toBe(excerpt);
    }
    return !ok;
  });
  expect(failures).toHaveLength(rounds.length);
});

test("a join that leads back to one of its own sources is a loop, not a hang", () => {
  const text = `${IMPORTS}
@Workflow({
  name: "rejoined",
  version: "1",
  flow: [from(OrderStart).nextParallel(SupportAgent, ChargeAction), from(SupportAgent, ChargeAction).join(SupportAgent)],
})
export class Rejoined {}
`;
  const { diagnostics } = check({ project: tempProject({ ...SHOP, "src/half.ts": text }).directory });
  expect(diagnostics.map(({ code }) => code)).toContain("router.unbounded-cycle");
});
