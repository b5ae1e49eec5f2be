import { Application, createApp, Injectable, start, Workflow } from "agboss";
import { Integer, NoInputDto, PlainTextDto, RecordOf, Text } from "agboss/dto";
import { McpServer, McpServerClient } from "agboss/mcp";
import { onTestFinished } from "vitest";
import { CountDto, CountFinish, CountStart, WorkAction } from "../runtime/components.js";

export class Identity {
  @Integer() pid!: number;
  @RecordOf(Text) env!: Record<string, string>;
  @Text() cwd!: string;
}

const nothing = { input: NoInputDto, output: NoInputDto };
export const tools = {
  whoami: { input: NoInputDto, output: Identity },
  wait: nothing,
  die: nothing,
  as_text: { input: PlainTextDto, output: PlainTextDto },
  as_count: { input: PlainTextDto, output: CountDto },
};

let given = {};
/** A server's settings are evaluated when its app starts, so each test can give its own. */
export const setting = (key: string) => given[key];

@McpServer({
  name: "small",
  transport: "stdio",
  command: setting("command") ?? process.execPath,
  args: setting("args"),
  env: setting("env"),
  cwd: setting("cwd"),
  timeout: setting("timeout"),
  tools,
})
export class ChildServer extends McpServerClient<typeof tools> {}

@McpServer({
  name: "remote",
  transport: "http",
  url: setting("url"),
  headers: setting("headers"),
  timeout: setting("timeout"),
  tools,
})
export class RemoteServer extends McpServerClient<typeof tools> {}

let latest;

@Injectable({ deps: [McpServerClient] })
export class Probe {
  constructor(server: unknown) {
    latest = server;
  }

  onInit() {
    return setting("onInit")?.(latest);
  }

  onDestroy() {
    return setting("onDestroy")?.(latest);
  }
}

@Workflow({
  name: "work-workflow",
  version: "1",
  flow: [start(CountStart).returns(CountDto).toAction(WorkAction).returns(CountDto).toFinish(CountFinish)],
})
export class Work {}

@Application({ name: "local", version: "1", workflows: [Work], mcp: [ChildServer], providers: [Probe] })
export class Local {}

@Application({ name: "remote", version: "1", workflows: [Work], mcp: [RemoteServer], providers: [Probe] })
export class Remote {}

/** Starts an app, and gives the one server that its `Probe` got. */
export async function connected(root, settings: object, processEnv = {}) {
  given = settings;
  const app = await createApp(root, { processEnv });
  onTestFinished(() => app.close());
  return {
    app,
    server: latest,
    /** Runs code as a step of a workflow. */
    inStep: (code: () => unknown, options = {}) =>
      app.execute(CountStart, { count: 0 }, { ...options, executionContext: code }),
  };
}

/** The arguments for which `as_text` and `as_count` answer with this result. */
export const answering = (result: object) => ({ text: JSON.stringify({ content: [], ...result }) });
export const texts = (...all: string[]) => all.map((text) => ({ type: "text", text }));
