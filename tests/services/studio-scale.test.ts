import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { studioOf } from "../studio/studio.js";
import { browserPages, eventually, screenshot, textOf } from "./studio-browser.js";

const LANES = 6;
const LENGTH = 33;
const RUNS = 10_000;

const lanes = Array.from({ length: LANES }, (_, lane) =>
  Array.from({ length: LENGTH }, (_, at) => lane * LENGTH + at),
);
const pathOf = ([first, ...rest]: number[]) =>
  `route(Step${first})${rest.map((at) => `.returns(CountDto).toAction(Step${at})`).join("")}.returns(CountDto).toFinish(Done)`;

const SOURCE = `import { Action, DecidedBy, type InputOf, route, type Route, Router, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer } from "agboss/dto";
export class CountDto { @Integer() count!: number; }
${lanes
  .flat()
  .map(
    (at) => `@Action({ name: "step-${at}-action", input: { n: CountDto }, output: CountDto })
export class Step${at} { execute({ n }: InputOf<Step${at}>) { return { count: n.value.count + 1 }; } }`,
  )
  .join("\n")}
@Router({ name: "lane-router", decidedBy: DecidedBy.Code, routes: [${lanes.map(([first]) => `{ target: Step${first} }`).join()}] })
export class Lanes { route(): Route<Lanes> { return Step0; } }
@Action({ name: "check-action", input: { n: CountDto }, output: CountDto })
export class Check { execute({ n }: InputOf<Check>) { if (n.value.count % 100 === 0) throw new Error("round"); return n.value; } }
@WorkflowStart({ name: "long-workflow-start", input: CountDto })
export class LongStart {}
@WorkflowStart({ name: "short-workflow-start", input: CountDto })
export class ShortStart {}
@WorkflowFinish({ name: "done-workflow-finish", output: CountDto })
export class Done {}
@Workflow({ name: "large-workflow", version: "1", flow: [
  start(LongStart).returns(CountDto).toRouter(Lanes).chooseOne(${lanes.map(pathOf).join(",\n")}),
  start(ShortStart).returns(CountDto).toAction(Check).returns(CountDto).toFinish(Done),
] })
export class Large {}
`;

const FILL = `import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { Large, ShortStart } from "./dist/large.js";
const app = await createApp(Large, { providers: [provideSqlite({ path: "agboss.db" })] });
for (let from = 0; from < ${RUNS}; from += 200) {
  const counts = Array.from({ length: 200 }, (_, at) => from + at);
  await Promise.allSettled(counts.map((count) => app.execute(ShortStart, { count }, { owner: "user-" + count })));
}
await app.close();`;

const studio = studioOf({ "src/large.ts": SOURCE, "fill.js": FILL });
const open = browserPages();

it("pages through 10,000 stored runs, of every owner", async () => {
  await promisify(execFile)(process.execPath, ["fill.js"], { cwd: studio.project.directory });
  const page = await open(`${studio.url}/#/runs`);
  const owners = () =>
    eventually(async () => (await page.locator("tbody td:nth-child(5)").allTextContents()).join());
  const down = (from: number, by: number) =>
    Array.from({ length: 50 }, (_, at) => `user-${from - at * by}`).join();
  const older = page.getByRole("button", { name: "Older" });
  await owners().toBe(down(RUNS - 1, 1));
  await screenshot(page, "history");
  await older.click();
  await owners().toBe(down(RUNS - 51, 1));
  await page.getByRole("link", { name: "failed" }).click();
  await owners().toBe(down(RUNS - 100, 100));
  await older.click();
  await owners().toBe(down(4900, 100));
  expect(await older.isDisabled()).toBe(true);
  await page.getByRole("button", { name: "Newer" }).click();
  await owners().toBe(down(RUNS - 100, 100));
});

it("draws 200 nodes apart from each other, finds one, and follows a run through them", async () => {
  const page = await open(studio.url);
  const nodes = page.locator("[data-node]");
  await eventually(() => nodes.count()).toBe(LANES * LENGTH + 5);
  await screenshot(page, "large");
  const unseen = (name = "") =>
    page.locator(`[data-node${name && `="${name}"`}]`).evaluateAll((all) => {
      const frame = all[0].closest("svg").getBoundingClientRect();
      const boxes = all.map((one) => one.getBoundingClientRect());
      const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.filter(
        (box) => !overlap(box, frame) || boxes.some((other) => other !== box && overlap(box, other)),
      ).length;
    });
  await page.getByRole("button", { name: "Fit the graph" }).click();
  await eventually(() => unseen()).toBe(0);
  await screenshot(page, "large-fit");
  await page.getByLabel("Find a node").fill("step-150");
  await page.keyboard.press("Enter");
  await textOf(page.getByRole("region", { name: "Reads" })).toContain("step-149-action");
  await eventually(() => unseen("step-150-action")).toBe(0);
  expect(await unseen()).toBeGreaterThan(100);

  const id = await studio.start({
    workflow: "large-workflow",
    start: "long-workflow-start",
    input: { count: 0 },
  });
  await page.goto(`${studio.url}/#/runs/${id}`);
  await eventually(() => page.locator(".edge.tone-run").count()).toBe(LENGTH + 2);
  await eventually(() => unseen(`step-${LENGTH - 1}-action`)).toBe(0);
  await screenshot(page, "large-run");
});
