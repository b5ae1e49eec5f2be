import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { sseResponse } from "./sse.js";

test("keeps line breaks from starting a field or a frame", async () => {
  async function* frames() {
    yield { id: 1, event: "a\nid: 2", data: "b\r\n\rc" };
    yield { data: "" };
  }
  expect(await sseResponse(frames()).text()).toBe(
    "id: 1\nevent: aid: 2\ndata: b\ndata: \ndata: c\n\ndata: \n\n",
  );
});

test.for(["reader", "signal"])(
  "queues one heartbeat at most, and frees a waiting source when the %s ends it",
  async (ender) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const [request, released] = [new AbortController(), vi.fn()];
    async function* frames(signal: AbortSignal) {
      await once(signal, "abort");
      released();
      yield { data: "too late" };
    }
    const body = sseResponse(frames, { heartbeatMs: 10, signal: request.signal }).body as ReadableStream;
    const reader = body.getReader();
    await vi.advanceTimersByTimeAsync(1000);
    expect(String(Buffer.from((await reader.read()).value))).toBe(": ping\n\n");

    const next = reader.read();
    await vi.advanceTimersByTimeAsync(0);
    if (ender === "reader") await reader.cancel();
    else request.abort();
    expect((await next).done).toBe(true);
    await vi.advanceTimersByTimeAsync(0);
    expect(released).toHaveBeenCalled();
    expect(vi.getTimerCount()).toBe(0);
  },
);
