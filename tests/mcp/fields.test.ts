import { Application, createApp, Injectable, type Secret } from "agboss";
import { McpServer, McpServerClient } from "agboss/mcp";
import { expect, it, onTestFinished } from "vitest";
import { failureOf, never } from "../runtime/components.js";
import { tools, Work } from "./components.js";
import { smallServer } from "./servers/small.js";
import { serve, SMALL } from "./support.js";

export class Fields {
  readonly remoteUrl!: string;
  readonly token!: Secret;
}

let urlField = "";
let child: KeyedChild;

@McpServer({ name: "remote", transport: "http", urlField, headers: { "X-Token": "token" }, tools })
export class KeyedRemote extends McpServerClient<typeof tools> {}

@McpServer({
  name: "child",
  transport: "stdio",
  command: process.execPath,
  args: [SMALL],
  env: ["MODE"],
  envFields: { CHILD_KEY: "token" },
  tools,
})
export class KeyedChild extends McpServerClient<typeof tools> {}

@Injectable({ deps: [KeyedChild] })
export class Witness {
  constructor(server: KeyedChild) {
    child = server;
  }
}

@Application({
  name: "keyed",
  version: "1",
  environment: Fields,
  workflows: [Work],
  mcp: [KeyedRemote, KeyedChild],
  providers: [Witness],
})
export class Keyed {}

it("takes an address, a header and a child's variable from the environment's fields", async () => {
  const served = await serve(() => smallServer({ note: () => undefined, die: never }));
  const tokens = new Set();
  served.intercept = ({ headers }) => void tokens.add(headers["x-token"]);
  urlField = "remoteUrl";
  const app = await createApp(Keyed, {
    processEnv: { ADDRESS: served.url, TOKEN: "hunter22", MODE: "strict" },
  });
  onTestFinished(() => app.close());

  expect([...tokens]).toEqual(["hunter22"]);
  const { env } = await child.call("whoami", {});
  expect(env).toMatchObject({ CHILD_KEY: "hunter22", MODE: "strict" });
  expect(Object.keys(env).filter((name) => /^(token|remoteUrl|ADDRESS)$/i.test(name))).toEqual([]);
});

it.for([
  ["DOCS_URL", "mcp.unset-variable", /needs DOCS_URL, which is not set/],
  ["token", "setting.invalid", /`urlField` .* holds an http or https URL/],
] as const)("refuses the urlField %s without showing a value", async ([field, code, message]) => {
  urlField = field;
  const error = await failureOf(
    createApp(Keyed, { processEnv: { ADDRESS: "-", TOKEN: "hunter22", MODE: "-" } }),
  );
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(error.message).not.toContain("hunter22");
});
