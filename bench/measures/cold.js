import { EVERYONE, WITH_WORKFLOWS } from "../harness/contenders.js";
import { agent, chain } from "../projects.js";
import { ahead } from "../report/targets.js";

const size = 3;
const APPS = [
  { name: "chain", own: ["flow", chain(size, true)], work: "chain", contenders: WITH_WORKFLOWS },
  { name: "agent", own: ["agent", agent()], work: "question", contenders: EVERYONE },
  {
    name: "streaming",
    own: ["streaming", agent({ isScripted: false })],
    work: "streamedQuestion",
    contenders: EVERYONE,
  },
];

const entryOf = (stage, { name, own, work }, contender, isBundled) => ({
  case: isBundled ? `${name}-bundled` : name,
  contender,
  async prepare() {
    const installed = stage.app(contender, name, own);
    const app = isBundled ? (await stage.bundle(installed)).app : installed;
    const url = name === "streaming" ? await stage.modelUrl() : undefined;
    return () => stage.sample("cold", { app, work, size, url });
  },
});

function rowsOf(name, label, more) {
  const time = { case: name, unit: "ms" };
  return [
    { ...time, label, metric: "wall", ...more },
    { ...time, label: "CPU", metric: "cpu", isDetail: true },
    { case: name, label: "peak RSS", metric: "rss", unit: "MB", scale: 1e-6, isDetail: true },
  ];
}

export default {
  rounds: 7,
  seconds: 70,
  entries: (stage) =>
    [false, true].flatMap((isBundled) =>
      APPS.flatMap((app) => app.contenders.map((contender) => entryOf(stage, app, contender, isBundled))),
    ),
  rows: [
    ...rowsOf("chain", "Cold start of a 3-step flow", { targets: [ahead(15)], isHeadline: true }),
    ...rowsOf("chain-bundled", "Cold start of the flow, bundled"),
    ...rowsOf("agent", "Cold start of the agent", { targets: [ahead(5)], isHeadline: true }),
    ...rowsOf("agent-bundled", "Cold start of the agent, bundled"),
    ...rowsOf("streaming", "Cold start of the agent over HTTP"),
    ...rowsOf("streaming-bundled", "Cold start of the agent over HTTP, bundled"),
  ],
  facts: [
    {
      label: "Bare Node, which the cold starts' times leave out",
      describe: (of) =>
        `${of.text("chain", "hand-written", "bareWall", "ms")}, ${of.text("chain", "hand-written", "bareRss", "MB", 1e-6)}`,
    },
  ],
};
