import { inspect } from "node:util";
import { startWorker, type TemporalOptions, type TemporalPayloadCodec } from "agboss/temporal";
import { expect, test } from "vitest";
import { freePort } from "./postgres-server.js";
import { gateTo } from "./temporal-gate.js";
import { builtShop, stage, textOf, until } from "./temporal-stage.js";

const shop = builtShop();
const KEY = "key-7f3a9c";

/** What `execute` throws for an app with these options. Nothing may have been stored. */
async function refusal({ caller }: Awaited<ReturnType<typeof stage>>, temporal: Partial<TemporalOptions>) {
  const { app, OrderStart } = await caller({ temporal });
  const error = await app.execute(OrderStart, { text: "hi" }).catch((thrown) => thrown);
  expect((await app.runs.list()).items).toEqual([]);
  return `[${error.code}] ${inspect(error, { depth: 10 })}`;
}

test("an unreachable server, an unknown namespace and a queue with no worker are each named", async () => {
  const scene = await stage(shop);
  const address = `127.0.0.1:${await freePort()}`;
  const [server, namespace, queue] = await Promise.all(
    [{ address }, { namespace: "nowhere" }, {}].map((options) => refusal(scene, options)),
  );
  expect(server).toMatch(
    new RegExp(`^\\[temporal.unreachable].* at ${address} cannot be reached .*ECONNREFUSED`),
  );
  expect(namespace).toMatch(/^\[temporal.unreachable].* has no namespace "nowhere"/);
  expect(queue).toMatch(new RegExp(`^\\[temporal.no-worker].*"${scene.taskQueue}".*\`agboss worker\``));
});

test("an address that is unset is told from one that is malformed", async () => {
  const { caller } = await stage(shop);
  for (const address of [undefined, ""]) {
    await expect(caller({ temporal: { address } })).rejects.toThrow(
      "`address` of provideTemporal is not set",
    );
  }
  await expect(caller({ temporal: { address: "http://localhost:7233" } })).rejects.toThrow(
    "must be a host and a port",
  );
});

test("a caller that gives up while it waits for a worker has begun nothing", async () => {
  const { world, caller } = await stage(shop);
  const { app, OrderStart } = await caller();
  const giveUp = () => {
    const leaving = new AbortController();
    const ending = app.execute(OrderStart, { text: "hi" }, { signal: leaving.signal });
    leaving.abort();
    return ending;
  };
  await expect(giveUp()).rejects.toMatchObject({ code: "workflow.cancelled" });
  await startWorker(app);
  await expect(giveUp()).rejects.toMatchObject({ code: "workflow.cancelled" });
  expect([world.steps, (await app.runs.list()).items]).toEqual([[], []]);
});

test("a worker with another store is named, and the run waits for one with the right store", async () => {
  const { world, worker, caller } = await stage(shop);
  const [stranger, { app, OrderStart }] = await Promise.all([worker("", { app: "stall" }), caller()]);
  const message = "apps with different stores share that queue";
  await expect(app.execute(OrderStart, { text: "hi" })).rejects.toMatchObject({
    code: "temporal.no-store",
    message: expect.stringContaining(message),
  });
  await stranger.said(message);
  await stranger.signal("SIGTERM");

  await worker();
  await until(async () => (await app.runs.list({ status: "finished" })).items[0]);
  expect(world.names()).toEqual(["reserve", "charge", "ship"]);
});

test("callers and workers send the client certificate and the API key, which no error repeats", async () => {
  const scene = await stage(shop);
  const gate = await gateTo(scene.address, KEY);
  const temporal = { address: gate.address, tls: gate.tls, apiKey: KEY };
  const { clientCertPair: _pair, ...anonymous } = gate.tls;
  const [wrongKey, ...others] = await Promise.all(
    [{ apiKey: "wrong-5e1d" }, { tls: anonymous }, { tls: false }, { tls: undefined }].map((change) =>
      refusal(scene, { ...temporal, ...change }),
    ),
  );
  expect(wrongKey).toContain("refused this app (Unknown key Bearer ***)");
  expect(wrongKey).not.toContain("wrong-5e1d");
  for (const error of others) expect(error).toMatch(/cannot be reached.*`tls`/);
  expect(others.join()).not.toContain(KEY);
  expect(gate.methods.size).toBe(0);

  const { app, OrderStart } = await scene.caller({ temporal });
  await startWorker(app);
  // A call that has begun keeps the app's own worker until it has ended.
  const result = app.execute(OrderStart, { text: "hi" });
  await app.close();
  expect(await result).toMatchObject({ status: "finished" });
  expect([...gate.methods]).toEqual(
    expect.arrayContaining([
      "StartWorkflowExecution",
      "PollActivityTaskQueue",
      "RespondWorkflowTaskCompleted",
    ]),
  );
});

// Temporal's SDK puts up with a refusal for a minute. How it then stops depends on which of its polls fails first.
test(
  "a worker whose key is revoked exits with 1, and its log does not have the key",
  { timeout: 300_000 },
  async () => {
    const { address, taskQueue, worker } = await stage(shop);
    const gate = await gateTo(address, KEY, false);
    shop.write({ "roots.pem": gate.tls.serverRootCACertificate });
    const tls = { serverNameOverride: gate.tls.serverNameOverride };
    const more = {
      TEMPORAL: JSON.stringify({ address: gate.address, taskQueue, apiKey: KEY, tls }),
      GRPC_DEFAULT_SSL_ROOTS_FILE_PATH: shop.path("roots.pem"),
      SSL_CERT_FILE: shop.path("roots.pem"),
    };
    const workers = await Promise.all(["a", "b", "c", "d"].map((name) => worker(name, { more })));
    gate.accepted = "the next key";
    gate.cut();
    for (const { ended } of workers) {
      const { status, stdout, stderr } = await ended;
      expect([status, stdout]).toEqual([1, ""]);
      expect(stderr).toContain(
        "[temporal.worker-failed] The Temporal worker has stopped: Unknown key Bearer ***",
      );
      expect(stderr).not.toContain(KEY);
    }
  },
);

test("a payload codec encodes every payload, and is named if it fails", async () => {
  const { caller, history } = await stage(shop);
  let isLocked = false;
  const flipped: TemporalPayloadCodec["encode"] = async (payloads) => {
    if (isLocked) throw new Error("The vault is locked");
    return payloads.map(({ metadata, data }) => ({ metadata, data: data?.map((byte) => byte ^ 0xff) }));
  };
  const temporal = { payloadCodec: { encode: flipped, decode: flipped } };
  const { app, OfferStart } = await caller({ temporal });
  await startWorker(app);
  const { thread, executionId } = await app.execute(OfferStart, { text: "hi" });
  expect(await app.resume(thread, { answer: { signedBy: "Ada" } })).toMatchObject({ status: "finished" });
  const payloads = [...textOf(await history(executionId)).matchAll(/"data":"([^"]+)/g)];
  expect(payloads.length).toBeGreaterThan(10);
  expect(payloads.filter(([, data]) => /[a-z]{3}/.test(data))).toEqual([]);

  isLocked = true;
  await expect(app.execute(OfferStart, { text: "hi" })).rejects.toMatchObject({
    code: "temporal.codec",
    message: expect.stringContaining("The vault is locked"),
  });
});
