import { inspect } from "node:util";
import { providePostgres } from "agboss/postgres";
import { provideSqlite } from "agboss/sqlite";
import { expect, test } from "vitest";

test.for([
  ["agboss.db", "option.invalid", "must be an object"],
  [{ file: "a.db" }, "option.unknown", "no option `file`"],
  [{ path: undefined }, "setting.invalid", "If it comes from a variable"],
  [{ path: " " }, "setting.invalid", "`path`"],
  [{ path: ":memory:" }, "setting.invalid", "provide no store"],
  [{ path: "a.db", synchronous: "off" }, "setting.invalid", '"full" or "normal"'],
  ...[30, "30s", null, { milliseconds: 0 }, { milliseconds: Infinity }, { milliseconds: "5" }].map(
    (lease) => [{ path: "a.db", lease }, "setting.invalid", "seconds(30)"] as const,
  ),
] as const)("provideSqlite(%o) is refused", ([options, code, text]) => {
  expect(() => provideSqlite(options as never)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(text) }),
  );
});

test.for([
  [{ url: "", host: "db" }, "option.unknown"],
  [{ url: "", lease: 30 }, "setting.invalid"],
] as const)("providePostgres(%o) is refused", ([options, code]) => {
  expect(() => providePostgres(options as never)).toThrow(expect.objectContaining({ code }));
});

test.for([
  [undefined, "If it comes from a variable"],
  ["", "If it comes from a variable"],
  ["host=127.0.0.1 password=hunter2", "postgres://"],
  ["postgres://ann:hunter2@127.0.0.1:port/shop", "postgres://"],
  ...["#", "/", "?"].map(
    (mark) => [`postgres://127.0.0.1:${mark}hunter2@127.0.0.1/shop`, "percent-encoded"] as const,
  ),
] as const)("the URL %s is refused when the store opens, and not shown", async ([url, text]) => {
  const provider = providePostgres({ url });
  const error = await Promise.resolve(provider.open()).catch((thrown: unknown) => thrown);
  expect(error).toMatchObject({ code: "setting.invalid", message: expect.stringContaining(text) });
  expect(inspect(error)).not.toContain("hunter2");
});
