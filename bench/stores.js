// `node bench/stores.js`: a step's commit in the SQLite store, against a bare insert of the same text. The two take turns.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { provideSqlite } from "agboss/sqlite";
import Libsql from "libsql";

const [ROUNDS, STEPS, RUNS] = [41, 200, 100];
const ENTRY = { text: "x".repeat(200) };
const folder = mkdtempSync(join(tmpdir(), "agboss-bench-"));

/** Begins an execution, and gives a function that commits its next entry. */
async function writerOf({ checkpoints }, executionId) {
  const lease = { executionId, token: executionId };
  await checkpoints.begin(
    { executionId, tenantId: "", threadId: executionId, workflow: "", startedAt: 0 },
    {},
    lease,
  );
  let from = 1;
  return async () =>
    assert.equal(await checkpoints.commit({ lease, from: from++, entries: [ENTRY] }), "committed");
}

for (const synchronous of ["full", "normal"]) {
  const bare = new Libsql(join(folder, `bare-${synchronous}.db`));
  bare.exec(
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = ${synchronous}; CREATE TABLE entries (entry TEXT)`,
  );
  const insert = bare.prepare("INSERT INTO entries VALUES (?)");
  const store = await provideSqlite({ path: join(folder, `${synchronous}.db`), synchronous }).open();
  const alone = await writerOf(store, "alone");
  const many = await Promise.all(Array.from({ length: RUNS }, (_, run) => writerOf(store, `run ${run}`)));

  const measures = {
    "a bare insert": () => {
      for (let step = 0; step < STEPS; step++) insert.run([JSON.stringify(ENTRY)]);
    },
    "a commit, one run": async () => {
      for (let step = 0; step < STEPS; step++) await alone();
    },
    [`a commit, ${RUNS} runs at once`]: async () => {
      for (let step = 0; step < STEPS; step += RUNS) await Promise.all(many.map((commit) => commit()));
    },
  };
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, measure] of Object.entries(measures)) {
      const start = performance.now();
      await measure();
      samples[name].push(((performance.now() - start) * 1000) / STEPS);
    }
  }
  for (const [name, times] of Object.entries(samples)) {
    console.log(
      `${synchronous}: ${name}`.padEnd(40),
      `${times.toSorted((a, b) => a - b)[ROUNDS >> 1].toFixed(0)} µs`,
    );
  }
  await store.close();
}
rmSync(folder, { recursive: true });
