// The time from an edit to its file's diagnostics, in two real tsservers that take turns, one with the plugin and one
// without. Each edit makes a mistake, or takes it back. The figures are medians, and `added` is that of the pairs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { options, report } from "./probe.js";

const REPORT_USAGE = `data:text/javascript,process.on("message", () => process.send(process.cpuUsage()));`;

/** `finds` is what each server has to report while the mistake is there. */
const EDITS = {
  handler: {
    path: "src/dept1/price.action.ts",
    from: "order.value.quantity",
    to: "order.value.amount",
    finds: { plain: ["TS2339"], plugin: ["TS2339"] },
  },
  options: {
    path: "src/dept1/price.action.ts",
    from: "deps: [Dept1Till]",
    to: "deps: []",
    finds: { plain: ["TS1238"], plugin: ["di.deps-mismatch"] },
  },
  // This one changes the generated types.
  input: {
    path: "src/dept1/price.action.ts",
    from: "input: { order:",
    to: "input: { purchase:",
    finds: { plain: [], plugin: ["TS2339"] },
  },
  dto: {
    path: "src/dept1/order.dto.ts",
    from: "@Text() sku",
    to: "@Integer() sku",
    finds: { plain: ["TS1240"], plugin: ["dto.field-type-mismatch"] },
  },
  flow: {
    path: "src/shop.workflow.ts",
    from: ".returns(Dept1QuoteDto)",
    to: ".returns(Dept1PaymentDto)",
    finds: { plain: [], plugin: ["flow.returns-mismatch"] },
  },
};

const { project, warmUp, edits } = options;

function startServer(flags) {
  const tsserver = createRequire(`${project}/`).resolve("typescript/lib/tsserver.js");
  const child = spawn(
    process.execPath,
    ["--import", REPORT_USAGE, tsserver, "--disableAutomaticTypingAcquisition", ...flags],
    { stdio: ["pipe", "pipe", "inherit", "ipc"] },
  );
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let seq = 0;
  return {
    async request(command, args) {
      child.stdin.write(`${JSON.stringify({ seq: ++seq, type: "request", command, arguments: args })}\n`);
      for (;;) {
        const { value, done } = await lines.next();
        assert.ok(!done, "tsserver has ended.");
        const message = value.startsWith("{") && JSON.parse(value);
        if (message.request_seq !== seq) continue;
        assert.ok(message.success, message.message);
        return message.body;
      }
    },
    async cpuMs() {
      child.send("usage");
      const [{ user, system }] = await once(child, "message");
      return (user + system) / 1000;
    },
    close: () => child.kill(),
  };
}

/** Replaces `from`, which is on one line of `text`, and times that and the diagnostics. */
async function timeEdit(server, { file, text, from, to }, expected) {
  const before = text.slice(0, text.indexOf(from)).split("\n");
  const start = { line: before.length, offset: before.at(-1).length + 1 };
  const change = { start, end: { ...start, offset: start.offset + from.length }, newText: to };
  const [cpu, wall] = [await server.cpuMs(), performance.now()];
  await server.request("updateOpen", { changedFiles: [{ fileName: file, textChanges: [change] }] });
  const diagnostics = await server.request("semanticDiagnosticsSync", { file });
  const sample = { wall: performance.now() - wall, cpu: (await server.cpuMs()) - cpu };
  const codes = diagnostics.map(({ text, code }) => /^\[(.*?)]/.exec(text)?.[1] ?? `TS${code}`);
  assert.deepEqual(codes, expected);
  return sample;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const servers = {
  plain: startServer([]),
  plugin: startServer(["--globalPlugins", "agboss/compiler/editor", "--pluginProbeLocations", project]),
};
const figures = {};
try {
  for (const [kind, { path, from, to, finds }] of Object.entries(EDITS)) {
    const file = `${project}/${path}`;
    const text = readFileSync(file, "utf8");
    const samples = { plain: [], plugin: [] };
    for (const server of Object.values(servers))
      await server.request("updateOpen", { openFiles: [{ file }] });
    for (let made = 0; made < warmUp + edits; made += 2) {
      for (const isMistake of [true, false]) {
        const edit = isMistake ? { text, from, to } : { text: text.replace(from, to), from: to, to: from };
        for (const [name, server] of Object.entries(servers)) {
          const sample = await timeEdit(server, { file, ...edit }, isMistake ? finds[name] : []);
          if (made >= warmUp) samples[name].push(sample);
        }
      }
    }
    const { plain, plugin } = samples;
    for (const time of ["wall", "cpu"]) {
      figures[`${kind} plain ${time}`] = median(plain.map((one) => one[time]));
      figures[`${kind} added ${time}`] = median(plugin.map((one, index) => one[time] - plain[index][time]));
    }
  }
} finally {
  for (const server of Object.values(servers)) server.close();
}
report(figures);
