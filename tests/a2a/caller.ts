import { Action, createApp, start, Workflow } from "agboss";
import { A2AAgent, A2AClient, AgentComposeAgent, AgentComposeClient } from "agboss/a2a";
import { beforeEach, onTestFinished } from "vitest";
import { CountDto, CountFinish, CountStart } from "../runtime/components.js";

export const TOKEN = "s3cret-token";

/** The clients' settings and credentials, which each test may change before it starts an app. */
export const given: {
  url?: string;
  command?: string;
  headers?: Record<string, string>;
  credentials?: { token: string };
  config?: Record<string, unknown>;
} = {};

beforeEach(() => {
  Object.assign(given, {
    headers: { authorization: `Bearer ${TOKEN}` },
    credentials: { token: TOKEN },
    command: process.execPath,
    config: undefined,
  });
});

@A2AAgent({ name: "billing", urlField: "AGENT_URL" })
export class Billing extends A2AClient {
  protected override getHeaders() {
    return given.headers;
  }
}

@AgentComposeAgent({ name: "remote", url: given.url, config: given.config })
export class Remote extends AgentComposeClient {
  protected override getCredentials() {
    return given.credentials;
  }
}

@AgentComposeAgent({
  name: "local",
  command: given.command,
  args: ["composed-agent.mjs", "--stdio"],
  cwd: import.meta.dirname,
  env: { GREETING: "Hello" },
  config: given.config,
})
export class Local extends AgentComposeClient {}

/** Gives the clients to the function that is the run's `executionContext`. */
@Action({ name: "call-action", input: { given: CountDto }, output: CountDto, deps: [Billing, Remote, Local] })
export class CallAction {
  constructor(
    readonly billing: Billing,
    readonly remote: Remote,
    readonly local: Local,
  ) {}

  async execute(_input, ctx) {
    await ctx.executionContext(this);
    return { count: 0 };
  }
}

@Workflow({
  name: "caller-workflow",
  version: "1",
  providers: [Billing, Remote, Local],
  flow: [start(CountStart).returns(CountDto).toAction(CallAction).returns(CountDto).toFinish(CountFinish)],
})
export class CallerWorkflow {}

/** An app whose clients are at that URL. `step` runs a function in one of its actions. */
export async function caller(url: string) {
  given.url = url;
  const app = await createApp(CallerWorkflow, { processEnv: { AGENT_URL: url } });
  onTestFinished(() => app.close());
  const step = (work, options = {}) =>
    app.execute(CountStart, { count: 0 }, { executionContext: work, ...options });
  let clients!: CallAction;
  await step((action) => (clients = action));
  return { app, step, billing: clients.billing, remote: clients.remote, local: clients.local };
}
