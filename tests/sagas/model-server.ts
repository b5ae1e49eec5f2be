import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** A scripted model on the loopback interface, which begins every reply and ends none. */
export async function endlessModel() {
  const streams = { opened: 0, closed: 0 };
  const server = createServer((request, response) => {
    request.resume();
    response.on("close", () => streams.closed++);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const chunk = { choices: [{ index: 0, delta: { content: "Let me" } }] };
    response.write(`data: ${JSON.stringify(chunk)}\n\n`, () => streams.opened++);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { streams, processEnv: { AGBOSS_MODEL_URL: `http://127.0.0.1:${port}/v1` } };
}
