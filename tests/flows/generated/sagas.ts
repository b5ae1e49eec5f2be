// Random flows with undos, their source, and a walk of their paths that keeps each run's whole list of debts.
import { dice } from "./model.js";

interface Step {
  readonly name: string;
  readonly undo?: string;
  readonly committedBy?: string;
  /** An agent with a tool. */
  readonly owesEarly?: boolean;
}

/** One step, a launch of several, or a nested workflow of several in a row. */
interface Stage {
  readonly kind: "step" | "launch" | "nested";
  readonly steps: readonly Step[];
  /** Indexes of stages; past the last is the finish. */
  readonly next: number;
  readonly onError?: number;
}

export interface Saga {
  readonly stages: readonly Stage[];
  /** The first stages are the main line; the others are only on side paths. */
  readonly mainLength: number;
}

export function generateSaga(seed: number): Saga {
  const { below, chance, pick } = dice(seed);
  const mainLength = 3 + below(3);
  const groups = Array.from({ length: mainLength }, (_unused, at) => {
    const kind = at === 0 || chance(0.7) ? "step" : pick(["launch", "launch", "nested"] as const);
    return { kind, names: kind === "step" ? [`S${at}`] : [`S${at}a`, `S${at}b`] } as const;
  });
  const undos = new Set<string>();
  const main = groups.map(({ kind, names }, at) => ({
    kind,
    steps: names.map((name): Step => {
      if (chance(0.3)) return { name };
      const undo = undos.size > 0 && chance(0.08) ? pick([...undos]) : `Undo${name}`;
      undos.add(undo);
      const later = groups.slice(at + 1).flatMap((group) => (group.kind === "nested" ? [] : group.names));
      const committedBy = kind !== "nested" && chance(0.2) ? pick(later) : undefined;
      return { name, undo, committedBy, owesEarly: kind !== "launch" && chance(0.15) };
    }),
  }));
  const committers = main.flatMap(({ steps }) => steps.map(({ committedBy }) => committedBy));

  // A ladder of undos, newest first, with a rung left out or swapped now and then.
  const ladder = [...undos].reverse().filter(() => chance(0.93));
  const at = below(ladder.length);
  if (chance(0.6)) ladder.splice(below(ladder.length), 0, ...ladder.splice(at, 1));
  ladder.push("Notify");
  const rungs = ladder.map((name) => [{ name }]);
  if (rungs.length > 2 && chance(0.25)) rungs.splice(0, 2, rungs.slice(0, 2).flat());
  const finish = mainLength + rungs.length;
  const handler = (from: number, odds: number) => {
    if (!chance(odds)) return undefined;
    if (chance(0.2)) return below(mainLength);
    const least = Math.max(mainLength, from + 1);
    return chance(0.75) ? least : least + below(finish - least + 1);
  };
  return {
    mainLength,
    stages: [
      ...main.map(({ kind, steps }, index) => ({
        kind,
        steps: steps.map((step) => (committers.includes(step.name) ? { ...step, owesEarly: false } : step)),
        next: index + 1 === mainLength ? finish : index + 1,
        onError: index + 1 === mainLength ? mainLength : handler(index, 0.35),
      })),
      ...rungs.map((steps, rung): Stage => {
        const index = mainLength + rung;
        const rejoins = index + 1 === finish && chance(0.1);
        return {
          kind: steps.length > 1 ? "launch" : "step",
          steps,
          next: rejoins ? 0 : index + 1,
          onError: handler(index, 0.1),
        };
      }),
    ],
  };
}

export const SAGA_SHARED = `import { Tool, WorkflowFinish, WorkflowStart } from "agboss";
import { Flag } from "agboss/dto";
export class JobDto { @Flag() made!: boolean; }
export class NoteDto { @Flag() made!: boolean; }
export class Boom extends Error {}
@Tool({ name: "touch", description: "Has an effect", input: JobDto, output: JobDto })
export class Touch { run(job: JobDto) { return job; } }
@WorkflowStart({ name: "begin-workflow-start", input: JobDto }) export class Begin {}
@WorkflowFinish({ name: "end-workflow-finish", output: JobDto }) export class End {}
`;

export function sagaSource({ stages }: Saga): string {
  const steps = stages.flatMap((stage) => stage.steps);
  const others = new Set([
    ...steps.flatMap(({ undo }) => undo ?? []),
    ...stages.map((_stage, at) => `Gate${at}`),
  ]);
  for (const { name } of steps) others.delete(name);
  const classes = [...steps, ...[...others].map((name): Step => ({ name }))].map(
    ({ name, undo, committedBy, owesEarly }) => {
      const options = `maxVisits: 9, compensate: ${undo}, committedBy: ${committedBy}`;
      return owesEarly
        ? `@Agent({ name: "${name.toLowerCase()}-agent", ${options}, input: {}, output: NoteDto, model: "m", prompt: "Go.", tools: [Touch] }) export class ${name} {}`
        : `@Action({ name: "${name.toLowerCase()}-action", ${options} }) export class ${name} { execute() {} }`;
    },
  );
  const workflow = (name: string, paths: string[]) =>
    `@Workflow({ name: "${name.toLowerCase()}-workflow", version: "1", flow: [\n${paths.join(",\n")}\n] }) export class ${name} {}`;
  const to = ({ name, owesEarly }: Step) => `${owesEarly ? "toAgent" : "toAction"}(${name})`;
  const returns = ({ owesEarly }: Step) => (owesEarly ? ".returns(NoteDto)" : "");
  // A launch or a nested workflow comes after an action, which a side path can name and which bounds a loop.
  const enter = (at: number) =>
    !stages[at]
      ? "toFinish(End)"
      : to(stages[at].kind === "step" ? stages[at].steps[0] : { name: `Gate${at}` });

  const paths = stages.map(({ kind, steps, next, onError }, at) => {
    const [step] = steps;
    const handler = (call: string) => (onError === undefined ? "" : `.${call}(Boom, ${enter(onError)})`);
    if (kind === "nested") {
      const row = steps.map((one) => `.${to(one)}${returns(one)}`).join("");
      classes.push(workflow(`Inner${at}`, [`start(Begin).returns(JobDto)${row}.toFinish(End)`]));
    }
    const head = {
      step: `${step.owesEarly ? "agent" : "action"}(${step.name})${handler("onError")}${returns(step)}`,
      launch: `action(Gate${at}).toParallelActions(${steps.map(({ name }) => name).join(", ")}).join()${handler("onJoinError")}`,
      nested: `action(Gate${at}).toWorkflow(Inner${at})${handler("onError")}.returns(JobDto)`,
    }[kind];
    return `${head}.${enter(next)}`;
  });
  return `import { Action, action, Agent, agent, start, toAction, toAgent, toFinish, Workflow } from "agboss";
import { Begin, Boom, End, JobDto, NoteDto, Touch } from "./shared.js";
${classes.join("\n")}
${workflow("Main", [`start(Begin).returns(JobDto).${enter(0)}`, ...paths])}
`;
}

interface Debt extends Step {
  /** The steps of one launch share it. */
  readonly time: number;
  readonly isOwed?: boolean;
  /** The older steps that this side path undid while this one was open. */
  readonly overtakenBy?: readonly string[];
}

interface Run {
  readonly debts: readonly Debt[];
  readonly misordered: readonly string[];
}

const MOST_VISITS = 3;

/** The steps that some side path leaves open, and each "older newer" pair that one undoes in that order. */
export function walkSaga({ stages, mainLength }: Saga) {
  const leftOpen = new Set<string>();
  const misordered = new Set<string>();
  const begin = (run: Run, { name }: Step): Run => {
    const debt = run.debts.findLast(({ undo }) => undo === name);
    if (!debt) return run;
    const debts = run.debts
      .filter((one) => one !== debt)
      .map((one) =>
        debt.isOwed && one.isOwed && one.time > debt.time
          ? { ...one, overtakenBy: [...(one.overtakenBy ?? []), debt.name] }
          : one,
      );
    const pairs = (debt.overtakenBy ?? []).map((older) => `${older} ${debt.name}`);
    return { debts, misordered: [...run.misordered, ...pairs] };
  };
  const succeed = (run: Run, step: Step, time: number): Run => ({
    ...run,
    debts: [
      ...run.debts.filter(({ committedBy }) => committedBy !== step.name),
      ...(step.undo ? [{ ...step, time }] : []),
    ],
  });

  const walk = (at: number, arriving: Run, path: readonly number[]) => {
    const stage = stages[at];
    if (!stage) {
      for (const { name, isOwed } of arriving.debts) if (isOwed) leftOpen.add(name);
      for (const pair of arriving.misordered) misordered.add(pair);
      return;
    }
    if (path.filter((one) => one === at).length === MOST_VISITS) return;
    const rejoined = {
      debts: arriving.debts.map((debt) => ({ ...debt, isOwed: false, overtakenBy: [] })),
      misordered: [],
    };
    const run = at < mainLength ? rejoined : arriving;
    const { kind, steps, next, onError } = stage;
    const hasOrders = kind === "launch" && (at >= mainLength || steps[0].undo === steps[1].undo);
    for (const order of hasOrders ? [steps, steps.toReversed()] : [steps]) {
      const begun = order.reduce(begin, run);
      const done = order.reduce(
        (one, step, index) => succeed(one, step, path.length + (kind === "nested" ? index / 2 : 0)),
        begun,
      );
      walk(next, done, [...path, at]);
      if (onError === undefined) continue;
      for (const failed of kind === "step" && steps[0].owesEarly ? [begun, done] : [begun]) {
        walk(onError, { ...failed, debts: failed.debts.map((debt) => ({ ...debt, isOwed: true })) }, [
          ...path,
          at,
        ]);
      }
    }
  };
  walk(0, { debts: [], misordered: [] }, []);
  return { leftOpen, misordered };
}
