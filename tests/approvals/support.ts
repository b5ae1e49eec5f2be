import { LLMock } from "@copilotkit/aimock";
import { createApp } from "agboss";
import { provideSqlite } from "agboss/sqlite";
import { expect } from "vitest";
import { isOnTemporal, sameEngine, testWith } from "../engines/engine.js";
import { tempProject } from "../support/project.js";

/**
 * `testWith` on a SQLite file. `other` is a second app on that file, as another process would have; its model is a
 * scripted server that always says "Done".
 */
export function testOnSqlite(root, options = {}) {
  let path: string;
  const store = () =>
    provideSqlite({ path: (path = tempProject({}).path("agboss.db")), synchronous: "normal" });
  return testWith(root, { ...options, store }).extend({
    path: ({ app: _app }, use) => use(path),
    other: async ({ path }, use) => {
      const server = new LLMock({ port: 0, host: "127.0.0.1" });
      server.on({ predicate: () => true }, { content: "Done" });
      await server.start();
      const other = await createApp(root, {
        providers: [provideSqlite({ path, synchronous: "normal" }), ...sameEngine()],
        processEnv: { AGBOSS_MODEL_URL: `${server.url}/v1` },
      });
      await use(other);
      await other.close();
      await server.stop();
    },
  });
}

/** On Temporal, only on SQLite: a worker needs a store that others can reach. */
export const onBothStores = (root, options = {}) => [
  ...(isOnTemporal ? [] : [["in memory", testWith(root, options)] as const]),
  ["on SQLite", testOnSqlite(root, options)] as const,
];

/** The code that a call rejects with, or the status that it resolves to. */
export const codeOf = (call: Promise<{ status?: string }>) =>
  call.then(
    ({ status }) => status,
    (error) => error.code ?? error,
  );

export const eventually = (read: () => unknown) =>
  expect.poll(read, { interval: isOnTemporal ? 100 : 5, timeout: 60_000 });

/** What the tools told the model, in its latest request. */
export const toolResults = (script) =>
  script.requests
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .map(({ text }) => text);
