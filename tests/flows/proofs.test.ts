import { pathToFileURL } from "node:url";
import { createApp, workflowOf } from "agboss";
import { build, check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { dice, type Flow, generateFlow, MAX_ITEMS } from "./generated/model.js";
import { SHARED_SOURCE, sourceOf } from "./generated/source.js";
import { walkEveryPath } from "./generated/walk.js";

// For a longer search: FLOWS=3000 FIRST_SEED=1000 npx vitest run --project behaviour proofs
const COUNT = Number(process.env.FLOWS ?? 240);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const RUNS_EACH = 20;
/** The warning for an `about` that names nothing in scope, which a random flow may well have. */
const IDLE_ABOUT = "option.no-effect";

/** Runs a flow with every choice, failure and list length drawn from the seed. */
async function runAtRandom(app, module, flow: Flow, seed: number, Boom) {
  const { below, chance } = dice(seed);
  const absent: string[] = [];
  let steps = 0;
  const executionContext = {
    items: () => Array.from({ length: below(MAX_ITEMS + 1) }, () => ({ made: true })),
    visit(name: string, input: object, required: string[], choices: number) {
      absent.push(...required.filter((field) => !(field in input)).map((field) => `${name}.${field}`));
      if (name !== "End") steps++;
      if (name !== "End" && chance(0.12)) throw new Boom("Thrown by the test.");
      return below(choices);
    },
  };
  const input = Object.fromEntries(flow.takes.map((shape) => [shape, { made: true }]));
  const { path, code } = await app.execute(module.Begin, input, { executionContext }).catch((error) => error);
  return { path, code, absent, steps };
}

test(
  "the analyser agrees with a walk of every path, and the flows that it accepts run",
  { timeout: 1_200_000 },
  async () => {
    const cases = Array.from({ length: COUNT }, (_unused, index) => generateFlow(FIRST_SEED + index)).map(
      (flow) => ({
        flow,
        walked: walkEveryPath(flow),
        files: (flow.isPortable ? (["paths", "transitions"] as const) : (["paths"] as const)).map(
          (notation) => ({
            name: `${notation}-${flow.seed}`,
            source: sourceOf(flow, notation),
          }),
        ),
      }),
    );
    const sources = cases.flatMap(({ files }) => files).map(({ name, source }) => [`src/${name}.ts`, source]);
    const project = tempProject({ "src/shared.ts": SHARED_SOURCE, ...Object.fromEntries(sources) });
    const { diagnostics } = check({ project: project.directory });

    for (const { walked, files } of cases) {
      for (const { name, source } of files) {
        const reported = diagnostics
          .filter(({ file, code }) => file === `src/${name}.ts` && code !== IDLE_ABOUT)
          .map(({ code, message, severity }) => {
            const [, node, field] = /^(\w+) (?:needs|reads) `?(\w+)/.exec(message) ?? [];
            return { read: `${node}.${field}`, code, message, severity };
          });
        const falseErrors = reported.filter(
          ({ read, code, severity }) => severity !== "error" || !walked.bad.has(`${read} ${code}`),
        );
        const passedInSilence = [...walked.first].filter(
          (read) => !reported.some((one) => one.read === read),
        );
        expect({ falseErrors, passedInSilence }, `${name}\n${source}`).toEqual({
          falseErrors: [],
          passedInSilence: [],
        });
      }
    }

    // The generator has to give each verdict often, or the comparison above would say little.
    const accepted = cases.filter(({ walked }) => walked.bad.size === 0);
    const withCode = (code: string) =>
      cases.filter(({ walked }) => [...walked.bad].some((one) => one.endsWith(code)));
    for (const group of [accepted, withCode("missing-on-path"), withCode("outdated-on-path")]) {
      expect(group.length).toBeGreaterThan(COUNT / 10);
    }

    const rejected = cases.filter((one) => !accepted.includes(one)).flatMap(({ files }) => files);
    project.write(Object.fromEntries(rejected.map(({ name }) => [`src/${name}.ts`, undefined])));
    expect(
      build({ project: project.directory }).diagnostics.filter(({ code }) => code !== IDLE_ABOUT),
    ).toEqual([]);

    const load = (name: string) => import(pathToFileURL(project.path(`dist/${name}.js`)).href);
    const { Boom } = await load("shared");
    for (const { flow, walked, files } of accepted) {
      const runsByNotation = [];
      for (const { name } of files) {
        const module = await load(name);
        const { bounds } = workflowOf(module.Generated);
        expect(bounds.steps, name).toBeGreaterThanOrEqual(walked.mostSteps);

        const app = await createApp(module.Generated);
        const runs = [];
        for (let seed = 0; seed < RUNS_EACH; seed++)
          runs.push(await runAtRandom(app, module, flow, flow.seed * RUNS_EACH + seed, Boom));
        await app.close();
        for (const { code, absent, steps } of runs) {
          expect([undefined, "step.action", "step.router", "step.quorum", "limit.visits"], name).toContain(
            code,
          );
          expect(absent, name).toEqual([]);
          expect(steps, name).toBeLessThanOrEqual(walked.mostSteps);
        }
        runsByNotation.push(runs);
      }
      for (const runs of runsByNotation.slice(1)) expect(runs, files[0].name).toEqual(runsByNotation[0]);
    }
  },
);
