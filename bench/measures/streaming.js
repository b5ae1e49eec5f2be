import { EVERYONE } from "../harness/contenders.js";
import { agent } from "../projects.js";
import { ahead } from "../report/targets.js";

export default {
  rounds: 3,
  seconds: 240,
  entries: (stage) =>
    EVERYONE.map((contender) => ({
      case: "streaming",
      contender,
      async prepare() {
        const app = stage.app(contender, "streaming", ["streaming", agent({ isScripted: false })]);
        const options = {
          app,
          work: "streamedQuestion",
          url: await stage.modelUrl(),
          lanes: stage.isQuick ? 5 : 200,
        };
        // HTTP clients take longer to settle, whoever calls them.
        return () => stage.sample("streaming", { ...options, ...stage.timing() });
      },
    })),
  rows: [
    {
      label: "Streaming agent over HTTP, 200 at once",
      metric: "rate",
      unit: "runs/s",
      isMoreBetter: true,
      targets: [ahead(2)],
      isHeadline: true,
    },
    { label: "CPU for a run", metric: "cpu", unit: "ms", isDetail: true },
    { label: "the server's share of a core", metric: "serverLoad", unit: "%", scale: 100, isDetail: true },
  ].map((row) => ({ ...row, case: "streaming" })),
};
