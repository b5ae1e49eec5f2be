import { expect, test } from "vitest";
import { guard } from "./guard.js";

const allowed = { allowedHosts: ["Agents.example"], allowedOrigins: ["https://app.example/"] };
const guarded = guard(() => new Response("in"), allowed);
const send = (headers: Record<string, string>, method = "GET") =>
  guarded(new Request("http://localhost/", { method, headers }));

test.for([
  [{}, 200],
  [{ host: "127.0.0.2:80" }, 200],
  [{ host: "[::1]:4000" }, 200],
  [{ host: "AGENTS.example:8443" }, 200],
  [{ host: "other.example" }, 403],
  [{ host: "127.0.0.1.other.example" }, 403],
  [{ host: "other.example@localhost" }, 403],
  [{ host: "localhost, other.example" }, 403],
  [{ host: "0.0.0.0" }, 403],
  [{ host: "" }, 403],
  [{ host: "localhost:4000", origin: "http://localhost:4000" }, 200],
  [{ host: "localhost:4000", origin: "http://localhost:5000" }, 403],
  [{ origin: "https://app.example" }, 200],
  [{ origin: "http://app.example" }, 403],
  [{ origin: "null" }, 403],
] as const)("%j gets %d", async ([headers, status]) => {
  expect((await send(headers)).status).toBe(status);
});

test("answers the preflight of an allowed origin only", async () => {
  const asking = {
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization",
  };
  const response = await send({ ...asking, origin: "https://app.example" }, "OPTIONS");
  expect(response.status).toBe(204);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "access-control-allow-origin": "https://app.example",
    "access-control-allow-methods": "POST",
    "access-control-allow-headers": "authorization",
    vary: "Origin",
  });
  expect((await send({ ...asking, origin: "https://other.example" }, "OPTIONS")).status).toBe(403);
});

test("takes a star for everything, and refuses an entry that could never match", async () => {
  const handler = () => new Response();
  const open = guard(handler, { allowedHosts: ["*"], allowedOrigins: ["*"] });
  expect(
    (await open(new Request("http://a.example/", { headers: { origin: "https://b.example" } }))).ok,
  ).toBe(true);
  expect(() => guard(handler, { allowedHosts: ["https://a.example"] })).toThrow("`allowedHosts` must list");
  expect(() => guard(handler, { allowedHosts: ["*.a.example"] })).toThrow("`allowedHosts` must list");
  expect(() => guard(handler, { allowedOrigins: ["a.example"] })).toThrow("`allowedOrigins` must list");
});
