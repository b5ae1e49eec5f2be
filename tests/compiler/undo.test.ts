import { build } from "agboss/compiler";
import { afterAll, beforeAll, expect, test } from "vitest";
import { agboss } from "../cli/agboss.js";
import { sharedProject } from "../support/project.js";
import { expectTypeCases, partsOf } from "./support.js";
import { TRIPS } from "./trips.js";

const project = sharedProject({ "src/trips.ts": TRIPS });
let parts;
afterAll(project.remove);
beforeAll(() => {
  expect(build({ project: project.directory }).diagnostics).toEqual([]);
  parts = partsOf(project);
});

const nodeOf = (workflow: string, name: string) =>
  parts[workflow].graph.nodes.find((node) => node.name === name);
const flagged = (workflow: string, flag: string) =>
  parts[workflow].graph.nodes.filter((node) => node[flag]).map(({ name }) => name);

test("an undo reads slots of its step's graph, at any place of the step", () => {
  const { slots } = parts.Tour.graph;
  const { undo, exits } = nodeOf("Tour", "second-seat");
  expect(undo).toMatchObject({
    node: { name: "release-action", kind: "action", depth: 0, exits: [], handlers: [] },
    committedBy: parts.TicketAction.id,
  });
  const read = undo.node.reads.map(({ slot }) => slot);
  expect(read.map((slot) => slots[slot])).toEqual([
    { label: "SeatDto", keepsHistory: true },
    { label: "oneOf(ConsentDto, SeatDto)" },
  ]);
  expect(exits[0].writes[0].slots).toEqual(read);
  expect(nodeOf("Refunded", "bill").undo.node).toMatchObject({ kind: "workflow", reads: [{ field: "" }] });
});

test("the nodes that undo and commit are marked, whatever the order of the paths", () => {
  expect(flagged("TripWorkflow", "isUndo")).toEqual(["release-action"]);
  expect(flagged("TripWorkflow", "commits")).toEqual(["ticket-action"]);
  expect(flagged("Tour", "isUndo")).toEqual(["apologise"]);
  expect(flagged("RefundWorkflow", "commits")).toEqual([]);
  expect(parts.ReversedWorkflow.graphHash).toBe(parts.TripWorkflow.graphHash);
});

test("bounds count undos, and no pauses", () => {
  expect(parts.RefundWorkflow.bounds.steps).toBe(1);
  expect(parts.Refunded.bounds.steps).toBe(2);
  expect(parts.TripWorkflow.bounds).toMatchObject({ steps: 6, modelCalls: 2 });
});

test("describe shows undos, pauses and channels in each form", async () => {
  const described = async (...args: string[]) =>
    (await agboss({ cwd: project.directory }, "describe", "--app", "trip-workflow", ...args)).stdout;
  await expect(await described()).toMatchFileSnapshot("undo.described.txt");

  const [{ nodes }] = JSON.parse(await described("--json")).workflows;
  expect(nodes.find(({ name }) => name === "pay-agent")).toMatchObject({
    tools: [{ channel: "TerminalUserChannel" }, { isPause: true }],
    undo: { name: "refund-workflow", kind: "workflow", inputs: [{ producers: ["trip-workflow-start"] }] },
  });

  const chart = await described("--mermaid");
  const boxOf = (id: string) => new RegExp(`^ +${id}\\W+([\\w-]+) \\(`, "m").exec(chart)?.[1];
  const arrows = [...chart.matchAll(/(\w+) -\.-x\|"(.*)"\| (\w+)/g)];
  expect(arrows.map(([, from, label, to]) => [boxOf(from), label, boxOf(to)])).toEqual([
    ["pay-agent", "undo", "refund-workflow"],
    ["seat-action", "undo, until ticket-action commits", "release-action"],
  ]);
});

test("a start's result can be paused only if a run from it can pause", () => {
  const prelude = `import type { InputOf, OutputOf } from "agboss";
import type * as trips from "./trips.js";
type Pauses<Start extends { "~agboss": { result: unknown } }> =
  [Extract<Start["~agboss"]["result"], { status: "paused" }>] extends [never] ? false : true;
`;
  expectTypeCases(project, prelude, [
    ["(§) satisfies Pauses<trips.RefundStart>;", "true", "false"],
    ["(§) satisfies Pauses<trips.TourStart>;", "true", "false"],
    ["(§) satisfies Pauses<trips.RefundedStart>;", "true", "false"],
    ["(§) satisfies Pauses<trips.QuickStart>;", "false", "true"],
    ["(§) satisfies InputOf<trips.ConsentPause>;", '{ city: "Oslo" }', '{ by: "me" }'],
    ["(§) satisfies OutputOf<trips.ConsentPause>;", '{ by: "me" }', '{ city: "Oslo" }'],
  ]);
});
