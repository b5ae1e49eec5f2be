import { existsSync, readdirSync, readFileSync } from "node:fs";

const MILLISECONDS_A_TICK = 10;

/** The CPU time so far, in milliseconds, of this process and, on Linux, of the workers and servers under it. */
export function cpuTimes() {
  const { user, system } = process.cpuUsage();
  const times = { caller: (user + system) / 1000 };
  const all = existsSync("/proc/self/stat") ? readdirSync("/proc").flatMap(statOf) : [];
  const family = new Set([process.pid]);
  for (const pid of family) {
    for (const { id, name, ticks } of all.filter(({ parent }) => parent === pid)) {
      family.add(id);
      if (name === "esbuild") continue;
      const part = name === "postgres" || name === "temporal" ? name : "workers";
      times[part] = (times[part] ?? 0) + ticks * MILLISECONDS_A_TICK;
    }
  }
  return times;
}

/** The ticks include those of children that have ended, as PostgreSQL's do with each connection. */
function statOf(id) {
  if (!/^\d+$/.test(id)) return [];
  try {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${id}/stat`, "utf8"));
    const fields = rest.split(" ").map(Number);
    return { id: Number(id), name, parent: fields[1], ticks: fields.slice(11, 15).reduce((a, b) => a + b) };
  } catch {
    // It has just ended.
    return [];
  }
}
