import { WITH_WORKFLOWS } from "../harness/contenders.js";
import { fanOut } from "../projects.js";
import { ahead } from "../report/targets.js";

const ITEMS = 10_000;

export default {
  rounds: 5,
  seconds: 55,
  entries: (stage) =>
    WITH_WORKFLOWS.map((contender) => ({
      case: "fan-out",
      contender,
      // Its one run takes half a minute.
      ...(contender === "langgraph" && { rounds: 1 }),
      prepare() {
        const app = stage.app(contender, "fan-out", ["flow", fanOut(ITEMS)]);
        return () => stage.sample("fan-out", { app, work: "items", size: stage.isQuick ? 200 : ITEMS });
      },
    })),
  rows: [
    {
      label: "Fan-out over 10,000 items",
      metric: "wall",
      unit: "ms",
      targets: [ahead(10)],
      isHeadline: true,
    },
    { label: "CPU", metric: "cpu", unit: "ms", isDetail: true },
    {
      label: "Peak RSS of that fan-out",
      metric: "rss",
      unit: "MB",
      scale: 1e-6,
      targets: [ahead(3, "smaller")],
    },
  ].map((row) => ({ ...row, case: "fan-out" })),
};
