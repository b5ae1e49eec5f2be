import { WITH_WORKFLOWS } from "../harness/contenders.js";
import { chainWithText } from "../projects.js";
import { within } from "../report/targets.js";

const size = 100;

export default {
  rounds: 1,
  seconds: 20,
  entries: (stage) =>
    WITH_WORKFLOWS.map((contender) => ({
      case: "stored",
      contender,
      prepare() {
        const app = stage.app(contender, "durable", ["durable", chainWithText(size)]);
        const runs = stage.isQuick ? 2 : 20;
        return () => stage.sampleWithDatabase("stored", { app, work: "chain", size, hasText: true, runs });
      },
    })),
  rows: [
    {
      case: "stored",
      label: "Stored for 100 steps with one 10 KB value",
      metric: "bytes",
      unit: "KB",
      scale: 1e-3,
      targets: [within(1)],
    },
  ],
};
