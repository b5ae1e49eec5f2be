// Makes studio.png: a run of examples/orders that waits for an approval. The model is scripted.
// Run `npm run build`, and then `CHROMIUM=<its program> node docs/images/studio.js`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LLMock } from "@copilotkit/aimock";
import { chromium } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "studio-"));
const project = join(folder, "orders");
for (const name of ["src", "package.json", "tsconfig.json"]) {
  cpSync(join(repository, "examples/orders", name), join(project, name), { recursive: true });
}
mkdirSync(join(project, "node_modules"));
symlinkSync(repository, join(project, "node_modules/agboss"), "junction");

const call = (name, args) => ({ toolCalls: [{ name, arguments: JSON.stringify(args) }] });
const replies = [
  call("choose-route", { route: "support-agent" }),
  call("find-order-tool", { orderId: "A-1042" }),
  {
    content: "Order A-1042 has shipped, so I can refund it in full.",
    ...call("refund-order-tool", { orderId: "A-1042" }),
  },
];
const model = new LLMock({ port: 0, host: "127.0.0.1" });
model.on({ predicate: () => true }, () => replies.shift());
await model.start();

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const studio = spawn(process.execPath, [join(repository, "dist/cli.js"), "studio", "--port", "0"], {
  cwd: project,
  env: { AGBOSS_MODEL_URL: `${model.url}/v1`, AGBOSS_MODEL: "scripted" },
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const [url] = /http\S+/.exec(await once(studio.stdout, "data"));
  const page = await browser.newPage({ viewport: { width: 1560, height: 720 }, reducedMotion: "reduce" });
  await page.goto(`${url}/#/start`);
  await page.getByLabel("Start", { exact: true }).selectOption("question-workflow-start");
  await page
    .getByLabel("text", { exact: true })
    .fill("The kettle of order A-1042 arrived broken. Can I have my money back?");
  await page.getByRole("button", { name: "Start run" }).click();
  await page.getByRole("button", { name: "Approve" }).waitFor();
  await page.getByText("Paused").waitFor();
  await page.getByText("Asked the owner").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL("studio.png", import.meta.url)) });
} finally {
  studio.kill();
  await Promise.all([once(studio, "close"), browser.close(), model.stop()]);
  rmSync(folder, { recursive: true });
}
