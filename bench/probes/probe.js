// What the probes share. A probe is the main module of a sample: it takes options as JSON, and prints figures as JSON.
import { existsSync, readFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { WORKS } from "./works.js";

export const options = JSON.parse(process.argv[2]);

/** Loads and opens the contender. */
export const openApp = async () => (await import(pathToFileURL(options.app).href)).open(options);

/** Gives `once`, which does the work and verifies its result, and `verify` itself. */
export function workFor(app, overrides) {
  const { input, isRight } = WORKS[options.work]({ ...options, ...overrides });
  function verify(output) {
    if (!isRight(output)) throw new Error(`Wrong result: ${JSON.stringify(output)?.slice(0, 200)}`);
  }
  return { verify, once: async () => verify(await app.run(input)) };
}

export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The wall and CPU milliseconds that `work` takes. */
export async function timed(work) {
  const [cpu, wall] = [cpuMs(), performance.now()];
  await work();
  return { wall: performance.now() - wall, cpu: cpuMs() - cpu };
}

/** Repeats `once` for that long, in each of `lanes` at once, and gives the mean times of a run. */
export async function repeat(once, milliseconds, lanes = 1) {
  const end = performance.now() + milliseconds;
  let runs = 0;
  async function lane() {
    do {
      await once();
      runs++;
    } while (performance.now() < end);
  }
  const { wall, cpu } = await timed(() => Promise.all(Array.from({ length: lanes }, lane)));
  return { wall: wall / runs, cpu: cpu / runs, runs };
}

export function peakRssBytes() {
  // On Linux, `maxRSS` starts from the size of the parent process.
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) * 1024;
}

export function report(figures) {
  writeSync(1, `\n${JSON.stringify(figures)}\n`);
  process.exit(0);
}
