import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { connectHttp, inProcess, serveHttp, spawnStdio } from "agboss/agentcompose";
import { wordCount } from "./word-count.js";

const TRANSPORTS = {
  "in-process": () => ({ client: inProcess(wordCount) }),
  stdio: () => ({
    client: spawnStdio(process.execPath, { args: [fileURLToPath(new URL("stdio.js", import.meta.url))] }),
  }),
  async http() {
    const token = randomUUID();
    const server = await serveHttp(wordCount, { auth: { type: "bearer", credentials: { demo: token } } });
    return { client: connectHttp(server.url, { token }), server };
  },
};

const [, , transport = "stdio"] = process.argv;
if (!Object.hasOwn(TRANSPORTS, transport)) {
  console.error(`Usage: node demo.js [${Object.keys(TRANSPORTS).join(" | ")}]`);
  process.exit(2);
}
const { client, server } = await TRANSPORTS[transport]();
const text = (text) => [{ kind: "text", text }];

function detailOf(event) {
  switch (event.type) {
    case "status":
      return event.message ? `${event.state}: ${event.message}` : event.state;
    case "progress":
      return `${event.percent}% ${event.message}`;
    case "message":
      return event.delta.text;
    case "artifact":
      return event.artifact.name;
    case "result":
      return JSON.stringify(event.result.parts[0].json);
    case "error":
      return `${event.error.code} ${event.error.message}`;
  }
}

async function watch({ id }, react) {
  for await (const event of client.events(id)) {
    console.log(`  ${event.type.padEnd(8)} ${detailOf(event)}`);
    await react?.(event);
  }
}

console.log("A vague goal, a clarification, progress, streaming and an artifact");
await client.configure({ top: 2 });
await watch(await client.submit(text("?")), async ({ state, taskId }) => {
  if (state === "input-required") await client.provideInput(taskId, text("to be or not to be"));
});

console.log("A failure");
await watch(await client.submit([{ kind: "file", mediaType: "text/plain", uri: "file:///play.txt" }]));

console.log("A retry, as after a lost reply, and then a cancellation");
await client.configure({ pauseMs: 600_000 });
const submit = () => client.submit(text("a slow job"), { idempotencyKey: "job-1" });
const [first, second] = [await submit(), await submit()];
console.log(`  the retry gave ${second.id === first.id ? "the same" : "another"} task`);
await watch(first, async ({ type, taskId }) => {
  if (type === "progress") await client.cancel(taskId);
});

await client.close();
await server?.close();
