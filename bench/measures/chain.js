import { WITH_WORKFLOWS } from "../harness/contenders.js";
import { chain } from "../projects.js";
import { ahead } from "../report/targets.js";

const size = 100;
const step = { case: "chain", unit: "µs", scale: 1000 / size };

export default {
  rounds: 3,
  seconds: 135,
  entries: (stage) =>
    WITH_WORKFLOWS.map((contender) => ({
      case: "chain",
      contender,
      prepare() {
        const app = stage.app(contender, "chain", ["flow", chain(size, true)]);
        return () => stage.sample("loop", { app, work: "chain", size, ...stage.timing() });
      },
    })),
  rows: [
    { ...step, label: "Step of a 100-step chain", metric: "wall", targets: [ahead(25)], isHeadline: true },
    { ...step, label: "CPU", metric: "cpu", isDetail: true },
  ],
};
