import { pathToFileURL } from "node:url";
import { createApp, workflowOf } from "agboss";
import { build, check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { dice } from "./generated/model.js";
import { generateTransitions } from "./generated/transitions.js";

// For a longer search: FLOWS=500 FIRST_SEED=1000 npx vitest run --project behaviour nesting
const COUNT = Number(process.env.FLOWS ?? 80);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);

test(
  "transitions nest freely, and whatever is accepted runs to an end, within its bounds, under distinct keys",
  { timeout: 1_200_000 },
  async () => {
    const seeds = Array.from({ length: COUNT }, (_unused, index) => FIRST_SEED + index);
    const sources = Object.fromEntries(
      seeds.flatMap((seed) =>
        [false, true].map((isDamaged) => [
          `src/${isDamaged ? "damaged" : "sound"}-${seed}.ts`,
          generateTransitions(seed, isDamaged),
        ]),
      ),
    );
    const project = tempProject(sources);
    const { diagnostics } = check({ project: project.directory });
    const [falseError] = diagnostics.filter(({ file }) => file.includes("sound"));
    expect(falseError, falseError && sources[falseError.file]).toBeUndefined();

    const rejected = new Set(diagnostics.map(({ file }) => file));
    expect(rejected.size).toBeGreaterThan(COUNT / 4);
    project.write(Object.fromEntries([...rejected].map((file) => [file, undefined])));
    expect(build({ project: project.directory }).diagnostics).toEqual([]);

    for (const [file, source] of Object.entries(sources).filter(([name]) => !rejected.has(name))) {
      const { Begin, Generated } = await import(
        pathToFileURL(project.path(file.replace("src", "dist").replace(".ts", ".js"))).href
      );
      const app = await createApp(Generated);
      for (let seed = 0; seed < 12; seed++) {
        const { below, chance, pick } = dice(seed);
        const keys: string[] = [];
        const mayFail = seed > 2;
        const executionContext = {
          choose: (ctx, routes: unknown[]) => (keys.push(ctx.idempotencyKey), pick(routes)),
          async act(ctx) {
            keys.push(ctx.idempotencyKey);
            for (let ticks = below(4); ticks > 0; ticks--) await undefined;
            if (mayFail && chance(0.1)) throw new RangeError("Thrown by the test.");
            return ctx.idempotencyKey;
          },
        };
        const { code, path } = await app
          .execute(Begin, { text: "go" }, { executionContext })
          .catch((error) => error);

        expect(
          [
            undefined,
            "limit.visits",
            ...(mayFail ? ["step.action"] : []),
            ...(file.includes("damaged") ? ["step.router"] : []),
          ],
          source,
        ).toContain(code);
        expect(keys, source).toEqual([...new Set(keys)]);
        expect(path.filter((name) => name.startsWith("N")).length, source).toBeLessThanOrEqual(
          workflowOf(Generated).bounds.steps,
        );
      }
      await app.close();
    }
  },
);
