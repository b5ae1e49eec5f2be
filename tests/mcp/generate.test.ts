import { describe, expect, it } from "vitest";
import { DESK, project } from "../generate/support.js";
import { printedBy } from "../hosts/processes.js";
import { smallServer } from "./servers/small.js";
import { FILESYSTEM, serve } from "./support.js";

const taking = (properties: object, more = {}) => ({ type: "object", properties, ...more });
const AWKWARD = 'It\'s "quoted" `${process.exit()}` */ \\ ;\n  next;\u2028line \u202e {{x}} $& é';

describe("generate mcp --from-server", () => {
  it("declares all of server-filesystem, so that the app starts and the tool runs", async () => {
    const desk = project({ ...DESK, "my notes/a.md": "Hello" });
    const command = `"${process.execPath}" '${FILESYSTEM}' "my notes"`;
    const printed = await desk.succeed("g", "mcp", "files", "--command", command, "--from-server");
    expect(printed).toContain("files-tool is in the tools of writer-agent.");
    expect(printed).not.toMatch(/no DTO form|lacks/);
    expect(desk.read("src/mcp/files.server.ts").match(/input: /g)).toHaveLength(14);

    const described = await desk.succeed("describe");
    expect(described).toMatch(/^mcp: files \(FilesServer, over stdio\): create_directory, .*, write_file$/m);
    expect(described).toContain("tool files-tool, an MCP tool, which uses FilesServer");
    const [workflow] = JSON.parse(await desk.succeed("describe", "--json")).workflows;
    expect(workflow.mcp[0].tools).toContainEqual({
      name: "write_file",
      input: "FilesWriteFileInput",
      output: "FilesWriteFileOutput",
    });

    desk.write({
      "main.js": `
        import { createApp } from "agboss";
        import { Desk } from "./dist/desk.workflow.js";
        import { FilesTool } from "./dist/mcp/files.mcp.js";
        FilesTool.prototype.onStart = async function () {
          console.log((await this.run({ path: "a.md" })).content);
        };
        await (await createApp(Desk)).close();`,
    });
    expect(await printedBy(desk.directory, "main.js")).toBe("Hello");
  });

  it("keeps a server's words as text, and reports what has no DTO form", async () => {
    const node = taking({ children: { type: "array", items: { $ref: "#/$defs/node" } } });
    const tools = [
      {
        name: AWKWARD,
        description: AWKWARD,
        inputSchema: taking(
          {
            [AWKWARD]: { type: "string", description: AWKWARD, pattern: "^\\d+'\"$" },
            mood: { enum: [AWKWARD, 2, null] },
            when: { type: ["string", "null"], format: "date-time" },
            size: { type: "integer", minimum: 1, maximum: Number.MAX_SAFE_INTEGER, default: 5 },
            grid: { type: "array", minItems: 1, items: { type: "array", items: { enum: ["x", "o"] } } },
            tags: { type: "object", additionalProperties: { type: "boolean" } },
            tree: { $ref: "#/$defs/node" },
            shape: { oneOf: [taking({ radius: { type: "number" } }), taking({ side: { type: "number" } })] },
            id: { type: ["string", "integer"] },
            extra: taking(
              { inner: taking({ a: { type: "string" } }), any: {} },
              { required: ["inner", "any"] },
            ),
            constructor: { type: "string" },
          },
          { required: [AWKWARD], $defs: { node } },
        ),
        outputSchema: taking({ rows: { type: "array" } }, { required: ["rows"] }),
      },
      { name: "pair", inputSchema: taking({ at: { type: "array", prefixItems: [] } }, { required: ["at"] }) },
      { name: "slow", inputSchema: taking({}), execution: { taskSupport: "required" } },
      { name: "ping", inputSchema: taking({}) },
    ];
    const served = await serve(() => smallServer({ tools }));
    served.intercept = ({ headers }, response) =>
      headers["x-key"] !== "hunter22" && response.writeHead(401).end();
    const desk = project({
      ...DESK,
      "src/desk.workflow.ts": DESK["src/desk.workflow.ts"].replaceAll('"', "'"),
      ".env": "ODD_KEY=hunter22",
    });
    const args = ["g", "mcp", "odd", "--url", served.url, "--header", "X-Key=ODD_KEY", "--from-server"];

    const before = desk.files();
    expect((await desk.run(...args, "--tool", "pair")).stderr).toContain(
      "The input of pair has no DTO form: `at` is a tuple.",
    );
    expect((await desk.run(...args, "--tool", "pin")).stderr).toContain('Did you mean "ping"?');
    expect(desk.files()).toEqual(before);

    const printed = await desk.succeed(...args);
    expect(printed.match(/(?<=(field|form): )`.*/g)).toEqual([
      "`id` can be string or integer.",
      "`extra.any` has no type.",
      "`constructor` cannot be a field's name.",
      "`rows[]` has no type. It is read as text.",
      "`at` is a tuple. The tool is left out.",
    ]);
    expect(printed).toContain("slow runs only as a task, which is not supported. The tool is left out.");
    expect(printed + desk.read("src/mcp/odd.dto.ts")).not.toMatch(/[\u2028\u202e]|InputExtra/);
    expect(desk.read("src/mcp/odd.server.ts")).not.toContain("hunter22");

    // Starting the app checks the DTOs against the server.
    await desk.succeed("build");
    desk.write({
      "main.js": `
        import { createApp } from "agboss";
        import { Desk } from "./dist/desk.workflow.js";
        await (await createApp(Desk, { processEnv: { ODD_KEY: "hunter22" } })).close();`,
    });
    await printedBy(desk.directory, "main.js");
    const parts = Object.values(JSON.parse(desk.read(".agboss/manifest.json")).components).map(
      ({ part }) => part,
    );
    const { description, parameters } = parts.find(({ name }) => name === "odd-tool");
    expect(description).toBe(AWKWARD);
    expect(parameters.required).toEqual([AWKWARD]);
    expect(Object.keys(parameters.properties)).toEqual([
      AWKWARD,
      "mood",
      "when",
      "size",
      "grid",
      "tags",
      "tree",
      "shape",
    ]);
    expect(parameters.properties[AWKWARD]).toEqual(tools[0].inputSchema.properties[AWKWARD]);
  });
});

describe("generate mcp", () => {
  it("writes a tool for each --tool, and keeps their places when forced", async () => {
    const desk = project(DESK);
    const args = ["g", "mcp", "notes-server", "--command", "notes --dir C:\\notes", "--env", "NOTES_KEY"];
    const tools = ["--tool", "find_note", "--tool", "findNote", "--agent", "writer"];
    expect(await desk.succeed(...args, ...tools)).toContain("The DTOs are placeholders.");
    const written = desk.files();
    expect(written["src/mcp/notes.server.ts"]).toContain(
      'args: ["--dir", "C:\\\\notes"],\n  env: ["NOTES_KEY"],',
    );
    expect(written["src/parts.ts"]).toContain("tools: [NotesFindNoteTool, NotesFindNote2Tool]");
    expect(written["src/desk.workflow.ts"]).toContain("mcp: [NotesServer]");
    await desk.succeed(...args, ...tools, "--force");
    expect(desk.files()).toEqual(written);

    expect(await desk.succeed("g", "mcp", "docs")).toContain("Set its `command`");
    expect(desk.read("src/desk.workflow.ts")).toContain("mcp: [NotesServer, DocsServer]");
  });

  it.for([
    [["mcp", "a", "--command", "x", "--url", "http://127.0.0.1/"], 2, "Give one of them."],
    [["mcp", "a", "--command", 'x "y'], 2, "not closed"],
    [["mcp", "a", "--from-server"], 2, "needs a server to ask"],
    [["mcp", "a", "--env", "KEY=hunter22"], 2, "without its value"],
    [["mcp", "a", "--command", "no-such-mcp-server", "--from-server"], 1, "[mcp.unavailable]"],
    [["tool", "a", "--from-server"], 2, "--from-server has no meaning for a new tool."],
  ] as const)("refuses %j", async ([args, status, message]) => {
    const result = await project(DESK).run("g", ...args);
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/hunter22|\n {4}at /);
  });
});
