import { agent } from "../projects.js";

const heap = (when) => ["heap", "agboss", when];

export default {
  rounds: 1,
  seconds: 20,
  entries: (stage) => [
    {
      case: "heap",
      contender: "agboss",
      prepare() {
        const app = stage.app("agboss", "agent", ["agent", agent()]);
        // The memory store keeps 10,000 threads, and grows until it has them.
        const counts = stage.isQuick ? { warmUpRuns: 100, runs: 100 } : { warmUpRuns: 20_000, runs: 100_000 };
        return () => stage.sample("heap", { app, work: "question", ...counts }, ["--expose-gc"]);
      },
    },
  ],
  facts: [
    {
      label: "Live heap over 100,000 agent runs",
      target: "grows by less than 1 MB",
      describe: (of) =>
        `from ${of.text(...heap("before"), "MB", 1e-6)} to ${of.text(...heap("after"), "MB", 1e-6)}`,
      isReached: (of) => of.median(...heap("after")) - of.median(...heap("before")) < 1e6,
    },
  ],
};
