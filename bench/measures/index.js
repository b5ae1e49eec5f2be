// A measure has:
// - `entries(stage)`, the samples of a round, and how many `rounds` to take within `seconds` (harness/rounds.js);
// - `rows`, which set agboss beside the others, and `facts`, which are about agboss alone (report/).
import agent from "./agent.js";
import branches from "./branches.js";
import build from "./build.js";
import bundle from "./bundle.js";
import chain from "./chain.js";
import cold from "./cold.js";
import durable from "./durable.js";
import editor from "./editor.js";
import fanOut from "./fan-out.js";
import heap from "./heap.js";
import scaling from "./scaling.js";
import stored from "./stored.js";
import streaming from "./streaming.js";

export const MEASURES = {
  chain,
  agent,
  cold,
  "fan-out": fanOut,
  durable,
  stored,
  streaming,
  bundle,
  scaling,
  heap,
  build,
  editor,
  branches,
};
