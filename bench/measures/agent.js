import { EVERYONE } from "../harness/contenders.js";
import { agent } from "../projects.js";
import { ahead } from "../report/targets.js";

const run = { case: "agent", unit: "µs", scale: 1000 };

export default {
  rounds: 3,
  seconds: 200,
  entries: (stage) =>
    EVERYONE.map((contender) => ({
      case: "agent",
      contender,
      prepare() {
        const app = stage.app(contender, "agent", ["agent", agent()]);
        return () => stage.sample("loop", { app, work: "question", ...stage.timing() });
      },
    })),
  rows: [
    { ...run, label: "Agent run with one tool", metric: "wall", targets: [ahead(10)], isHeadline: true },
    { ...run, label: "CPU", metric: "cpu", isDetail: true },
  ],
};
