import { builtLargeProject } from "../large-project.js";
import { figure } from "../report/figures.js";

const [FEW, MANY] = [50, 500];
const MOST_AGAINST_TSC = 1.25;
const MOST_GROWTH = 12;

function ratio({ label, limit, ours, theirs, metric, unit, scale }) {
  const times = (of) => of.median(...ours, metric) / of.median(...theirs, metric);
  const text = (of, key) => of.text(...key, metric, unit, scale);
  return {
    label,
    describe: (of) => `${figure(times(of))} times: ${text(of, ours)} against ${text(of, theirs)}`,
    ...(limit && { target: `at most ${limit} times`, isReached: (of) => times(of) <= limit }),
  };
}

const ours = [`${MANY} components`, "agboss"];
const againstTsc = { ours, theirs: [`${MANY} components`, "tsc"] };
const againstFew = { ours, theirs: [`${FEW} components`, "agboss"], limit: MOST_GROWTH };
const time = { metric: "wall", unit: "s", scale: 1e-3 };
const memory = { metric: "peak", unit: "MB", scale: 1e-6 };

export default {
  rounds: 5,
  seconds: 70,
  entries: (stage) =>
    [
      [MANY, "agboss"],
      [MANY, "tsc"],
      [FEW, "agboss"],
    ].map(([size, builder]) => ({
      case: `${size} components`,
      contender: builder,
      prepare() {
        const project = builtLargeProject(stage, size);
        return () => stage.sample("build", { project, builder });
      },
    })),
  facts: [
    {
      label: `\`agboss build\` of ${MANY} components, against plain \`tsc\``,
      ...againstTsc,
      ...time,
      limit: MOST_AGAINST_TSC,
    },
    { label: "Its peak memory, against plain `tsc`", ...againstTsc, ...memory },
    { label: `Time to build ${MANY} components, against ${FEW}`, ...againstFew, ...time },
    { label: `Memory to build ${MANY} components, against ${FEW}`, ...againstFew, ...memory },
  ].map(ratio),
};
