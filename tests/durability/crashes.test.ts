import { pathToFileURL } from "node:url";
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { seconds } from "agboss/units";
import { beforeAll, expect, test } from "vitest";
import { dice } from "../flows/generated/model.js";
import { blocksOf, type Flow, generate, isFlow } from "./generated/model.js";
import { Lifeline } from "./mortal-store.js";
import { projectOf } from "./project.js";
import { type ScriptedModel, scriptedModel } from "./scripted-model.js";
import { type Effect, Trial } from "./trial.js";

const FIRST = Number(process.env.CRASH_FIRST_SEED ?? 0);
const SEEDS = Array.from({ length: Number(process.env.CRASH_SEEDS ?? 20) }, (_, index) => FIRST + index);
const FLOWS = SEEDS.map(generate);
/** A recovery comes once a lease has run out, which is longer than an undo waits for a step. */
const DOWNTIME_MS = 60_000;

let compiled, store, model: ScriptedModel;
const crashedAt = new Set<string>();

beforeAll(async () => {
  const project = projectOf(FLOWS);
  compiled = await import(pathToFileURL(project.path("dist/flows.js")).href);
  store = await provideSqlite({ path: project.path("agboss.db"), synchronous: "normal" }).open();
  model = await scriptedModel();
  return async () => {
    model.close();
    await store.close();
    project.remove();
  };
});

/** Runs the flow in one app after another, each of which dies at its point. Gives the first app's count of writes. */
async function runThrough(flow: Flow, points: number[]) {
  const trial = new Trial(flow, store);
  let writes: number | undefined;
  for (let life = 0; ; life++) {
    const line = new Lifeline(store, points[life], life * DOWNTIME_MS);
    const app = await createApp(compiled[`${flow.name}Workflow`], {
      providers: line.providers,
      processEnv: model.envFor((turn) => line.isDead || trial.heard(turn)),
    });
    const host = {
      call: (method: string, ...args: unknown[]) =>
        app[method](...(method === "execute" ? [compiled[`${flow.name}Start`], ...args] : args)),
      get isDead() {
        return line.isDead;
      },
    };
    compiled.outside.perform = (effect: Effect) => trial.perform(effect, host);
    await trial.attend(host).finally(() => app.close({ timeout: seconds(0) }));
    writes ??= line.writes.length;
    if (!line.isDead) break;
    crashedAt.add(`${points[life] % 2 ? "after" : "before"} ${line.writes[points[life] >> 1]}`);
    await line.expire();
    await trial.crashed();
  }
  await trial.check();
  return writes;
}

test.each(SEEDS)("seed %i survives a crash before and after every write", async (seed) => {
  const flow = FLOWS[seed - FIRST];
  const { below, chance } = dice(seed);
  const writes = await runThrough(flow, []);
  for (let point = 0; point < 2 * writes; point++) {
    const points = chance(0.3) ? [point, below(8)] : [point];
    await runThrough(flow, points).catch((error) => {
      error.message = `With crashes at ${points.join(" and ")}: ${error.message}`;
      throw error;
    });
  }
});

test("the flows have every feature, and every kind of write was interrupted", () => {
  const features = FLOWS.flatMap(blocksOf).flatMap((block) => {
    const text = JSON.stringify(block);
    const marks = {
      skips: '"skips":true',
      window: '"window":2',
      misses: '"misses":true',
      races: '"misses":false',
      undo: '"hasUndo":true',
      commits: "committedBy",
      approves: '"approve"',
      rejects: '"reject"',
      auto: '"auto"',
      fails: '"always"',
      retries: "untilRetry",
      cancels: "forCancel",
      drops: '"drops"',
    };
    return [
      block.kind,
      ...Object.entries(marks).flatMap(([mark, sign]) =>
        text.includes(sign) ? `${block.kind} ${mark}` : [],
      ),
      ...(block.kind === "items" && isFlow(block.target) ? ["items of workflows"] : []),
    ];
  });
  const wanted = [
    ...["loop undo", "handled undo", "committed commits", "nested", "question", "question drops"],
    ...["listed skips", "listed window", "listed undo", "items skips", "items undo", "items of workflows"],
    ...["quorum misses", "quorum races", "quorum undo"],
    ...["agent approves", "agent rejects", "agent auto", "agent undo"],
    ...["step fails", "step cancels", "listed retries"],
  ];
  expect(wanted.filter((feature) => !features.includes(feature))).toEqual([]);
  const writes = ["begin", "commit", "acquire", "reopen", "decide", "requestCancel", "saveAll"];
  expect(crashedAt).toEqual(new Set(writes.flatMap((write) => [`before ${write}`, `after ${write}`])));
});
