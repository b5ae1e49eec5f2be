import { expect, it } from "vitest";
import { retryAfterMs } from "./retry-after.js";

it.each([
  [{ "retry-after": "2" }, 2000],
  [{ "retry-after": "2", "retry-after-ms": "150" }, 150],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:05 GMT" }, 4000],
  [{ "retry-after": "-1" }, undefined],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("reads %o as a wait of %s", (headers, wait) => {
  expect(retryAfterMs(headers, 1000)).toBe(wait);
});
