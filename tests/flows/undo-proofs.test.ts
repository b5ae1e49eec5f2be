import { check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { generateSaga, SAGA_SHARED, sagaSource, walkSaga } from "./generated/sagas.js";

// For a longer search: FLOWS=3000 FIRST_SEED=1000 npx vitest run --project behaviour undo-proofs
const COUNT = Number(process.env.FLOWS ?? 200);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);

test("the rules for side paths agree with a walk of every path", { timeout: 1_200_000 }, () => {
  const cases = Array.from({ length: COUNT }, (_unused, index) => {
    const saga = generateSaga(FIRST_SEED + index);
    return { name: `src/saga-${FIRST_SEED + index}.ts`, source: sagaSource(saga), walked: walkSaga(saga) };
  });
  const sources = Object.fromEntries(cases.map(({ name, source }) => [name, source]));
  const { diagnostics } = check({
    project: tempProject({ "src/shared.ts": SAGA_SHARED, ...sources }).directory,
  });
  const codes = new Set(diagnostics.map(({ code }) => code));
  expect(codes).toEqual(new Set(["flow.uncompensated-action", "flow.compensation-out-of-order"]));

  const verdicts = cases.map(({ name, source, walked }) => {
    const stepsIn = (wanted: string) =>
      diagnostics
        .filter(({ file, code }) => file === name && code === wanted)
        .map(({ related }) => related.map(({ message }) => message.split(",")[0]));
    expect(new Set(stepsIn("flow.uncompensated-action").flat()), `${name}\n${source}`).toEqual(
      walked.leftOpen,
    );

    // A step that is left open is not also out of order, and one misplaced undo is one error.
    const real = [...walked.misordered].filter(
      (pair) => !pair.split(" ").some((step) => walked.leftOpen.has(step)),
    );
    const reported = stepsIn("flow.compensation-out-of-order").map((pair) => pair.join(" "));
    expect(real, `${name}\n${source}`).toEqual(expect.arrayContaining(reported));
    expect(reported.length > 0, `${name}\n${source}`).toBe(real.length > 0);
    return real.length > 0 ? "misordered" : walked.leftOpen.size > 0 ? "left open" : "sound";
  });

  // The generator has to give each verdict often, or the comparison above would say little.
  for (const verdict of ["misordered", "left open", "sound"]) {
    expect(verdicts.filter((one) => one === verdict).length, verdict).toBeGreaterThan(COUNT / 10);
  }
});

test("a long ladder of undos is proved without a walk of its paths", () => {
  const LENGTH = 150;
  const stages = Array.from({ length: 2 * LENGTH }, (_unused, at) =>
    at < LENGTH
      ? {
          kind: "step" as const,
          steps: [{ name: `S${at}`, undo: at + 1 < LENGTH ? `Undo${at}` : undefined }],
          next: at + 1 < LENGTH ? at + 1 : 2 * LENGTH,
          onError: 2 * LENGTH - at - 1,
        }
      : {
          kind: "step" as const,
          steps: [{ name: at + 1 < 2 * LENGTH ? `Undo${2 * LENGTH - at - 2}` : "Notify" }],
          next: at + 1,
          onError: at + 1,
        },
  );
  const source = sagaSource({ stages, mainLength: LENGTH });
  const { directory } = tempProject({ "src/shared.ts": SAGA_SHARED, "src/ladder.ts": source });
  expect(check({ project: directory }).diagnostics).toEqual([]);
});
