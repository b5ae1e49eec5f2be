import { WITH_WORKFLOWS } from "../harness/contenders.js";
import { chain } from "../projects.js";
import { ahead, within } from "../report/targets.js";

const size = 100;
const step = { case: "durable", unit: "µs", scale: 1000 / size };

export default {
  rounds: 3,
  seconds: 135,
  entries: (stage) =>
    WITH_WORKFLOWS.map((contender) => ({
      case: "durable",
      contender,
      prepare() {
        const app = stage.app(contender, "durable", ["durable", chain(size, true)]);
        return () => stage.sampleWithDatabase("loop", { app, work: "chain", size, ...stage.timing() });
      },
    })),
  rows: [
    {
      ...step,
      label: "Durable step on SQLite",
      metric: "wall",
      targets: [ahead(10), within(2, "hand-written", "a bare insert")],
      isHeadline: true,
    },
    { ...step, label: "CPU", metric: "cpu", isDetail: true },
  ],
};
