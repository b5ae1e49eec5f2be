// The process that serving.js measures. Its runs are in SQLite: the memory store would keep them on the heap.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createApp } from "agboss";
import { serve } from "agboss/http";
import { provideSqlite } from "agboss/sqlite";

const directory = process.argv[2];
const { Bench } = await import(pathToFileURL(join(directory, "dist/bench.js")).href);
const app = await createApp(Bench, {
  providers: [provideSqlite({ path: join(directory, "runs.db") })],
  recover: true,
});
let errors = 0;
const server = await serve(app, {
  authenticate: (request) => ({ owner: request.headers.get("authorization") }),
  onError(error) {
    if (errors++ === 0) console.error(error);
  },
});

process.on("message", async () => {
  // What finalizers hold is let go on a later turn.
  globalThis.gc();
  await new Promise((resolve) => setTimeout(resolve, 20));
  globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ ...process.memoryUsage(), cpuSeconds: (user + system) / 1e6, errors });
});
process.on("disconnect", async () => {
  await app.close();
  await server.close();
});
process.send(server.url);
