import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Agent, Application, start, TerminalUserChannel, Workflow } from "agboss";
import { Decimal, Integer, OneOf, PlainTextDto, Text, WorkflowStartTextDto } from "agboss/dto";
import { McpServer, McpServerClient, McpTool } from "agboss/mcp";
import { callTool, replyWith, testWith } from "agboss/testing";
import { afterAll, describe, expect, it } from "vitest";
import { failureOf, TextFinish, TextStart } from "../runtime/components.js";
import { sharedProject } from "../support/project.js";
import { connected, Probe, setting, Work } from "./components.js";
import { EVERYTHING, FILESYSTEM, serve } from "./support.js";

const folder = sharedProject({ "list.md": "tea" });
afterAll(folder.remove);

export class FileRead {
  @Text() path!: string;
}

export class FileContent {
  @Text() content!: string;
}

export class FileWrite extends FileRead {
  @Text() content!: string;
}

const fileTools = {
  read_text_file: { input: FileRead, output: FileContent },
  write_file: { input: FileWrite, output: FileContent },
};

@McpServer({
  name: "files",
  transport: "stdio",
  command: process.execPath,
  args: [FILESYSTEM, folder.directory],
  tools: fileTools,
})
export class FilesServer extends McpServerClient<typeof fileTools> {}

@McpTool({
  server: FilesServer,
  name: "append-tool",
  description: "Adds a line to a file",
  channel: TerminalUserChannel,
  input: FileWrite,
  output: FileContent,
  deps: [FilesServer],
})
export class Append {
  constructor(private readonly server: FilesServer) {}

  needsApproval({ path }: FileWrite) {
    return path === "list.md";
  }

  async run({ path, content: line }: FileWrite) {
    const { content } = await this.server.call("read_text_file", { path });
    return this.server.call("write_file", { path, content: `${content}\n${line}` });
  }
}

@Agent({ name: "list-agent", model: "test/chat", prompt: "Keep the list.", tools: [Append] })
export class ListAgent {}

@Workflow({
  name: "list-workflow",
  version: "1",
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(ListAgent).toFinish(TextFinish)],
  mcp: [FilesServer],
})
export class List {}

testWith(List, { realMcp: [FilesServer] })(
  "server-filesystem: a scripted model reads the server's error, and writes once it is approved",
  async ({ app, mockLlm, mcpOf }) => {
    const model = mockLlm(ListAgent).thenReturn(
      callTool(Append, { path: "missing.md", content: "milk" }),
      callTool(Append, { path: "list.md", content: "café" }),
      replyWith("Added."),
    );
    const paused = await app.execute(TextStart, { text: "Add to my list" });
    expect(paused).toHavePausedAt(Append);
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toMatch(/read_text_file failed: ENOENT/);
    expect(readFileSync(folder.path("list.md"), "utf8")).toBe("tea");

    expect(await app.resume(paused.thread, { approved: true })).toFinishWith(TextFinish);
    expect(readFileSync(folder.path("list.md"), "utf8")).toBe("tea\ncafé");
    expect(() => mcpOf(FilesServer)).toThrow("is in `realMcp`");
  },
);

export class Addends {
  @Integer() a!: number;
  @Decimal({ default: 0.5 }) b!: number;
}

export class City {
  @OneOf({ values: ["Chicago"] }) location!: "Chicago";
}

export class Weather {
  @Decimal() temperature!: number;
}

export class Resource {
  @Integer() resourceId!: number;
}

export class Operation {
  @Decimal() duration!: number;
  @Integer() steps!: number;
}

const tools = {
  "get-sum": { input: Addends, output: PlainTextDto },
  "get-structured-content": { input: City, output: Weather },
  "get-resource-reference": { input: Resource, output: PlainTextDto },
  "trigger-long-running-operation": { input: Operation, output: PlainTextDto },
};

@McpServer({
  name: "everything",
  transport: "stdio",
  command: process.execPath,
  args: [EVERYTHING, "stdio"],
  tools,
})
export class OverStdio extends McpServerClient<typeof tools> {}

@McpServer({ name: "everything", transport: "http", url: setting("url"), tools })
export class OverHttp extends McpServerClient<typeof tools> {}

@Application({ name: "stdio", version: "1", workflows: [Work], mcp: [OverStdio], providers: [Probe] })
export class StdioApp {}

@Application({ name: "http", version: "1", workflows: [Work], mcp: [OverHttp], providers: [Probe] })
export class HttpApp {}

describe("server-everything", () => {
  const overHttp = async () => {
    // Its own HTTP entry listens on every address.
    const { createServer } = await import(new URL("server/index.js", pathToFileURL(EVERYTHING)).href);
    const { url } = await serve(() => createServer().server);
    return connected(HttpApp, { url });
  };

  it.for([
    ["stdio", () => connected(StdioApp, {})],
    ["streamable HTTP", overHttp],
  ] as const)("answers, fails and is cancelled over %s", async ([, connect]) => {
    const { server } = await connect();
    const controller = new AbortController();
    const long = failureOf(
      server.call("trigger-long-running-operation", { duration: 600, steps: 1 }, controller.signal),
    );

    expect(await server.call("get-sum", { a: 2 })).toEqual({ text: "The sum of 2 and 0.5 is 2.5." });
    expect(await server.call("get-structured-content", { location: "Chicago" })).toEqual({ temperature: 36 });
    expect(await failureOf(server.call("get-resource-reference", { resourceId: -1 }))).toMatchObject({
      name: "McpServerError",
      code: "mcp.tool-error",
      server: "everything",
      message: expect.stringContaining("Invalid resourceId: -1"),
    });

    const reason = new Error("Enough");
    controller.abort(reason);
    expect(await long).toBe(reason);
    expect((await server.call("trigger-long-running-operation", { duration: 0, steps: 1 })).text).toContain(
      "completed",
    );
  });
});
