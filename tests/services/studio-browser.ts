import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const PATIENCE_MS = 60_000;

function chromiumPath() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find((one) => existsSync(one));
  if (!path) throw new Error("Put Chromium on the PATH, or name its program in CHROMIUM.");
  return path;
}

/** Gives the function that opens a page. A test fails if its page throws, breaks its policy or asks another origin. */
export function browserPages() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: chromiumPath(),
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  afterAll(() => browser.close());

  return async (url: string) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()),
    );
    page.on("console", (line) => {
      // A refusal is logged too, and the tests ask for some.
      if (line.type() === "error" && !line.text().startsWith("Failed to load resource"))
        faults.push(line.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });

export const textOf = (locator: Locator) => eventually(() => locator.innerText());

/** With STUDIO_SCREENSHOTS set to a folder, keeps the page there in light and in dark, for people to look at. */
export async function screenshot(page: Page, name: string) {
  const folder = process.env.STUDIO_SCREENSHOTS;
  if (!folder) return;
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
  }
}
