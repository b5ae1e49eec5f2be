import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { studioOf } from "../studio/studio.js";
import { MARKUP, message, PASSPORT, TRAVEL, trip, WITHOUT_BOOKING } from "../studio/travel.js";
import { browserPages, eventually, screenshot, textOf } from "./studio-browser.js";

const FILE = "src/travel.ts";
const studio = studioOf({ [FILE]: TRAVEL });
const openUrl = browserPages();
const open = (hash: string) => openUrl(`${studio.url}/#/${hash}`);

const node = (page: Page, name: string) => page.locator(`[data-node="${name}"]`);
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const step = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
const status = (page: Page) => textOf(page.getByRole("status", { name: "Status" }));
const stateOf = (page: Page, name: string) => eventually(() => node(page, name).getAttribute("aria-label"));
const edges = (page: Page, kind: string) =>
  eventually(() =>
    page
      .locator(`.edge.${kind}`)
      .evaluateAll((all) => all.map(({ dataset }) => `${dataset.from} > ${dataset.to}`).sort()),
  );
const focused = (page: Page) =>
  page.evaluate(
    () => document.activeElement?.getAttribute("aria-label") ?? document.activeElement?.textContent?.trim(),
  );

it("draws the flow, shows a node, and drills into a nested workflow", async () => {
  const page = await open("flow");
  await edges(page, "edge-undo").toEqual(["book-action > release-action"]);
  expect((await page.locator(".edge-route text").allTextContents()).sort()).toEqual([
    "For business",
    "route",
  ]);
  await screenshot(page, "flow");
  const details = page.getByRole("complementary", { name: "Details" });
  await node(page, "ticket-action").click();
  await textOf(region(page, "Reads")).toMatch(/booking: BookingDto\s+code\s+text\s+from\s+book-action/);
  await textOf(region(page, "Source")).toMatch(/src\/travel\.ts:\d+:14/);
  await region(page, "Reads").getByRole("button", { name: "ContactDto" }).click();
  await textOf(details).toMatch(/passport\s+sensitive/);
  await screenshot(page, "node");

  await node(page, "quote-workflow").dblclick();
  await edges(page, "edge-error").toEqual(["haggle-action > list-price-action"]);
  expect(await page.locator(".edge text").allTextContents()).toEqual(
    expect.arrayContaining(["SumDto", "DearDto", "VisitsLimitExceededError"]),
  );
  await screenshot(page, "nested");
  await page.getByRole("navigation", { name: "Nesting" }).getByRole("button").click();
  await node(page, "desk-agent").waitFor();
});

it("pans, zooms and fits", async () => {
  const page = await open("flow");
  const box = async () => (await node(page, "desk-agent").boundingBox()) ?? expect.unreachable();
  await button(page, "Fit the graph").click();
  const before = await box();
  await page.mouse.move(260, 700);
  await page.mouse.down();
  await page.mouse.move(360, 650, { steps: 4 });
  await page.mouse.up();
  await eventually(async () => (await box()).x - before.x).toBeCloseTo(100, 0);
  await button(page, "Zoom in").click();
  await eventually(async () => (await box()).width / before.width).toBeCloseTo(1.25);
  await button(page, "Fit the graph").click();
  await eventually(box).toEqual(before);
});

it("starts a run, approves its pause, streams its tokens and reads its timeline", async () => {
  const page = await open("start");
  await page.getByLabel("text", { exact: true }).fill('call refund-tool {"cents":500}');
  await button(page, "Start run").click();
  await status(page).toBe("Paused");
  await stateOf(page, "desk-agent").toContain("waiting");
  await textOf(region(page, "Approve refund-tool?")).toContain('"cents": 500');
  await screenshot(page, "approval");

  const release = studio.model.hold();
  await button(page, "Approve").click();
  await textOf(page.locator(".said.is-live")).toBe("You said: ");
  await stateOf(page, "desk-agent").toContain("running");
  await status(page).toBe("Running");
  await screenshot(page, "streaming");
  release();
  await status(page).toBe("Finished");
  await edges(page, "tone-run").toEqual([
    "desk-agent > answer-workflow-finish",
    "desk-workflow-start > desk-agent",
  ]);

  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("table").getByRole("link").first().click();
  await textOf(step(page, "desk-agent")).toMatch(
    /scripted\s+120 in · 8 out · \$0\.0025\s+Asked the owner about refund-tool\s+approved\s+refund-tool\s+returned.*You said: the tool has answered/s,
  );
  await textOf(page.locator(".figures")).toMatch(/240 \/ 16\s+Spend\s+\$0\.005/);
  await page.locator("summary", { hasText: "returned" }).click();
  await textOf(step(page, "desk-agent")).toMatch(/Result\s+{\s+"cents": 500/);
  await screenshot(page, "finished");
});

it("rejects for a role, and cancels", async () => {
  const asks = { ...message('call credit-tool {"cents":5}'), owner: "ada" };
  const page = await open(`runs/${await studio.start(asks)}`);
  await page.getByLabel("Answered by").fill("grace");
  await button(page, "Reject").click();
  await status(page).toBe("Finished");
  await textOf(step(page, "desk-agent")).toMatch(/Asked manager about credit-tool\s+rejected/);

  await page.goto(`${studio.url}/#/runs/${await studio.start(asks)}`);
  await status(page).toBe("Paused");
  await button(page, "Cancel run").click();
  await status(page).toBe("Cancelled");
});

it("makes a form of the schema, shows errors at their fields, and answers a question", async () => {
  const page = await open("start");
  await page.getByLabel("Start", { exact: true }).selectOption("trip-workflow-start");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  await field("city").fill("Rome");
  await field("cabin").selectOption("business");
  await field("email").fill("nobody");
  await field("passport").fill(PASSPORT);
  await field("name").fill("A");
  await button(page, "Add to travellers").click();
  await field("travellers 2").getByLabel("name").fill("B");
  await field("age").last().fill("200");
  await button(page, "Start run").click();
  await textOf(page.locator('[data-path="contact.email"] .issue')).toContain("must be an email address");
  await textOf(page.locator('[data-path="travellers[1].age"] .issue')).toContain("120");
  expect(await page.locator(":focus").inputValue()).toBe("nobody");
  await screenshot(page, "form");

  await field("email").fill("a@example.com");
  await button(page, "Remove travellers 2").click();
  await eventually(() => page.locator(".issue").count()).toBe(0);
  await field("leaves").fill("2030-01-31");
  await field("insured").check();
  await button(page, "Add payment").click();
  await field("Kind of payment").selectOption("VoucherDto");
  await field("voucher").fill("7");
  await button(page, "Add bags").click();
  await field("New key of bags").fill("in hold");
  await button(page, "Add key").click();
  await field("in hold").fill("2");
  await screenshot(page, "form-more");
  await button(page, "JSON").click();
  const json = await field("Input as JSON").inputValue();
  expect(JSON.parse(json)).toEqual({
    ...trip("Rome", "business").input,
    travellers: [{ name: "A", age: 30 }],
    leaves: "2030-01-31",
    insured: true,
    payment: { voucher: 7 },
    bags: { "in hold": 2 },
  });
  await field("Input as JSON").fill(json.replace('"city"', '"town"'));
  await button(page, "Start run").click();
  await textOf(page.getByRole("alert").filter({ hasText: /^town/ })).toContain("town");
  await field("Input as JSON").fill(json.replace("Rome", "Oslo"));
  await button(page, "Form").click();
  expect(await field("city").inputValue()).toBe("Oslo");
  await button(page, "Start run").click();

  await button(page, "Send answer").click();
  await page.locator('[data-path="seats"] .issue').waitFor();
  await screenshot(page, "question");
  await field("seats").fill("2");
  await button(page, "Send answer").click();
  await textOf(region(page, "Output")).toMatch(/Off to Oslo.*"passport": "\*\*\*"/s);
  await step(page, "trip-workflow-start").getByRole("button").first().click();
  await textOf(step(page, "trip-workflow-start")).toContain('"passport": "***"');
  expect(await page.content()).not.toContain(PASSPORT);

  await node(page, "quote-workflow").click();
  await button(page, "Open quote-workflow").click();
  await stateOf(page, "quote-workflow-finish").toContain("done");
  await eventually(() => page.locator(".edge.tone-run").count()).toBe(7);
  expect(await node(page, "haggle-action").getAttribute("class")).toContain("is-dimmed");
  await screenshot(page, "run-nested");
});

it("keeps markup as text, in a prompt, an input, a model's answer and an owner's name", async () => {
  const id = await studio.start({ ...message(MARKUP), owner: MARKUP });
  const page = await open("flow/travel-workflow?node=desk-agent");
  const staysText = async (selector: string) => {
    await textOf(page.locator(selector).first()).toContain(MARKUP);
    expect(await page.locator("main :is(img, b)").count()).toBe(0);
  };
  await staysText(".prompt");
  await screenshot(page, "agent");
  await page.goto(`${studio.url}/#/runs/${id}`);
  await staysText(".said");
  await page.goto(`${studio.url}/#/runs`);
  await staysText("tbody");
  expect(await page.evaluate(() => "injected" in window)).toBe(false);
});

it("works by keyboard alone", async () => {
  const page = await open("flow");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (name: RegExp) => {
    for (let presses = 0; presses < 60 && !name.test((await focused(page)) ?? ""); presses++)
      await press("Tab");
    expect(await focused(page)).toMatch(name);
  };
  await node(page, "desk-agent").waitFor();
  await tabTo(/^desk-workflow-start, start/);
  await press("ArrowDown");
  expect(await focused(page)).toMatch(/^desk-agent, agent/);
  expect(await page.locator(":focus .ring").evaluate((ring) => getComputedStyle(ring).stroke)).not.toBe(
    "none",
  );
  await press("Enter");
  await textOf(region(page, "Tools")).toContain("refund-tool");
  await screenshot(page, "keyboard");
  await press("ArrowRight", "Enter");
  await button(page, "Open quote-workflow").waitFor();
  await press("Enter");
  await eventually(() => focused(page)).toMatch(/^quote-workflow-start/);
  await page.goBack();
  await node(page, "desk-agent").waitFor();
  await tabTo(/^quote-workflow, workflow/);
  await press("Home", "Enter");
  await page.getByRole("link", { name: "Run from here" }).waitFor();
  await tabTo(/^Run from here/);
  await press("Enter");
  await button(page, "JSON").waitFor();
  await tabTo(/^JSON$/);
  await press("Tab");
  await page.keyboard.type('call refund-tool {"cents":1}');
  await press("Control+Enter");
  await button(page, "Approve").waitFor();
  await tabTo(/^Approve$/);
  await press("Enter");
  await status(page).toBe("Finished");
  await tabTo(/^Fork from desk-agent/);
  await press("Enter");
  await textOf(page.getByRole("dialog")).toContain("asks scripted");
  await press("Escape");
  await eventually(() => focused(page)).toBe("Fork from desk-agent");
});

it("follows the system's colours until it is told otherwise", async () => {
  const page = await open("flow");
  const ground = () => eventually(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  await page.emulateMedia({ colorScheme: "dark" });
  await ground().toBe("rgb(13, 14, 18)");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await ground().toBe("rgb(247, 248, 250)");
});

it("shows a failed run's undo, and forks it against today's code after saying what will run", async () => {
  const page = await open(`runs/${await studio.start(trip("Atlantis"))}`);
  await status(page).toBe("Failed");
  await textOf(region(page, "Undo")).toContain("book-action was undone by release-action");
  await stateOf(page, "ticket-action").toContain("failed");
  await stateOf(page, "release-action").toContain("done");
  await screenshot(page, "failed");

  await studio.edit({ [FILE]: TRAVEL.replace('city === "Atlantis"', 'city === "Mu"') });
  studio.log = "";
  await button(page, "Fork from ticket-action").click();
  await textOf(page.getByRole("dialog")).toContain("The first run has undone book-action.");
  await screenshot(page, "fork-undone");
  await button(page, "Close").click();
  await button(page, "Fork from book-action").click();
  await textOf(region(page, "Runs now, for real")).toContain("book-action");
  await textOf(region(page, "May run after that, for real")).toContain("ticket-action");
  await textOf(region(page, "Reused, and not run again")).toContain("cabin-router");
  await screenshot(page, "fork");
  expect(studio.log).not.toContain("booked!");
  await button(page, "Fork and run").click();
  await textOf(region(page, "Output")).toContain("Off to Atlantis");
  await page.getByText("Forked from").waitFor();
  await studio.hasLogged("booked!");
});

it("draws a build error's path, and follows the edit that mends it", async () => {
  const page = await open("flow/quote-workflow");
  await node(page, "air-action").waitFor();
  studio.project.write({ [FILE]: WITHOUT_BOOKING });
  await textOf(region(page, "Problems")).toMatch(
    /needs booking.*src\/travel\.ts:\d+:\d+ · error input\.missing-on-path/s,
  );
  await edges(page, "tone-problem").toEqual([
    "cabin-router > consent-pause",
    "consent-pause > ticket-action",
    "quote-workflow > cabin-router",
    "trip-workflow-start > quote-workflow",
  ]);
  await stateOf(page, "ticket-action").toContain("has a problem");
  await screenshot(page, "error");

  studio.project.write({ [FILE]: TRAVEL.replace('"book-action"', '"reserve-action"') });
  await node(page, "reserve-action").waitFor();
  expect(await region(page, "Problems").count()).toBe(0);
  await page.goto(`${studio.url}/#/runs?status=failed`);
  await page.getByRole("table").getByRole("link").first().click();
  await textOf(region(page, "Timeline")).toMatch(/The code has changed.*book-action/s);
  await screenshot(page, "changed");
});

it("outlives a crash of the project's code, and the studio itself", async () => {
  const page = await open("runs");
  await page.getByRole("table").waitFor();
  await studio.call("/api/runs", trip("Exit"));
  await textOf(page.getByRole("alert").first()).toContain("exited with code 3");
  await page.getByRole("row").filter({ hasText: "running" }).getByRole("link").click();
  await button(page, "Continue here").waitFor();
  await screenshot(page, "crash");
  await studio.stop();
  await textOf(page.getByRole("status", { name: "Build" })).toBe("Disconnected");
});
