import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback proxy in front of a test's database, which can keep an answer from the client. */
export async function proxyTo(url: string) {
  const target = new URL(url);
  const sockets = new Set<Socket>();
  let trap: { request: string; spring(cut: () => void): void } | undefined;

  const listener = createServer((client) => {
    const server = connect(Number(target.port), target.hostname);
    const cut = () => [client, server].forEach((socket) => socket.destroy());
    let sprung: typeof trap;
    for (const socket of [client, server]) sockets.add(socket.setNoDelay().on("error", cut));
    client.on("close", cut).on("data", (bytes) => {
      if (trap && bytes.includes(trap.request)) [sprung, trap] = [trap, undefined];
      server.write(bytes);
    });
    server.on("close", () => sprung ?? client.end());
    server.on("data", (bytes) => (sprung ? sprung.spring(cut) : client.write(bytes)));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });

  return {
    url: Object.assign(new URL(url), { port: (listener.address() as AddressInfo).port }).href,
    /**
     * The next request that holds this text reaches the server, but the client hears nothing more on that connection.
     * It resolves when the server has answered, to a function that cuts the connection.
     */
    withholdAnswerTo: (request: string) => new Promise<() => void>((spring) => (trap = { request, spring })),
  };
}
