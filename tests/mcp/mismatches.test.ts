import { Application } from "agboss";
import { Decimal, Flag, Integer, ListOf, Nested, OneOf, PlainTextDto, RecordOf, Text } from "agboss/dto";
import { McpServer, McpServerClient } from "agboss/mcp";
import { expect, it } from "vitest";
import { failureOf } from "../runtime/components.js";
import { tempProject } from "../support/project.js";
import { connected, Local, Probe, setting, Work } from "./components.js";
import { smallServer } from "./servers/small.js";
import { logAt, serve, SMALL } from "./support.js";

export class Filter {
  @Flag() open!: boolean;
  @ListOf(() => Filter, { optional: true }) any?: Filter[];
}

export class Search {
  @Text() query!: string;
  @Integer({ default: 10 }) limit!: number;
  @Decimal({ optional: true, nullable: true }) score?: number | null;
  @OneOf({ values: ["new", "old"] }) order!: "new" | "old";
  @Nested(Filter) filter!: Filter;
  @RecordOf(Text) labels!: Record<string, string>;
}

const tools = { search: { input: Search, output: PlainTextDto } };

@McpServer({ name: "index", transport: "http", url: setting("url"), tools })
export class IndexServer extends McpServerClient<typeof tools> {}

@Application({ name: "index", version: "1", workflows: [Work], mcp: [IndexServer], providers: [Probe] })
export class Index {}

const FILTER = { $ref: "#/$defs/Filter" };
const FITTING = {
  type: "object",
  properties: {
    query: { type: "string", minLength: 3 },
    limit: { type: "number" },
    score: { anyOf: [{ type: "number" }, { type: "null" }] },
    order: { enum: ["new", "old", "best"] },
    filter: { allOf: [FILTER] },
    labels: { type: "object", additionalProperties: { type: ["string", "number"] } },
    unused: { type: "string" },
  },
  required: ["query", "limit"],
  $defs: { Filter: { type: "object", properties: { open: {}, any: { type: "array", items: FILTER } } } },
};
const having = (properties: object) => ({ ...FITTING, properties: { ...FITTING.properties, ...properties } });

async function startWith(inputSchema: object, more = {}) {
  const listed = [{ name: "search", inputSchema, ...more }];
  const served = await serve(() => smallServer({ tools: listed }));
  return { listed, served, ...(await connected(Index, { url: served.url })) };
}

it.for([
  ["references, unions and wider types", FITTING],
  ["an object without properties", { type: "object" }],
  ["other properties that are allowed", { ...having({ query: undefined }), additionalProperties: true }],
  [
    "a reference that leads nowhere",
    having({ query: { $ref: "#/nowhere" }, limit: { $ref: "#/properties/limit" } }),
  ],
] as const)("accepts %s", async ([, schema]) => {
  expect((await startWith(schema)).served.sessions.size).toBe(1);
});

it("names all that differs in a schema", async () => {
  const schema = having({
    query: { type: "array" },
    limit: undefined,
    score: { type: "integer" },
    order: { const: "new" },
    filter: {
      type: "object",
      properties: { any: { type: "array", items: { type: "string" } } },
      required: ["by"],
    },
    labels: { type: "object", additionalProperties: { type: "boolean" } },
  });
  const error = await failureOf(startWith({ ...schema, required: ["index", "score"] }));
  expect(error.code).toBe("mcp.tools-mismatch");
  expect(error.message.split("\n- search: ")).toEqual([
    'The MCP server "index" does not fit its `tools`:',
    "the server requires `index`, which Search lacks.",
    "the server requires `score`, which is optional in Search.",
    "`query` has the type string, and the server takes array.",
    "the server does not take `limit`, which Search has.",
    "`score` has the type number, and the server takes integer.",
    "`score` can be null, which the server does not take.",
    '`order` can be "old", which the server does not take.',
    "the server requires `filter.by`, which Filter lacks.",
    "the server does not take `filter.open`, which Filter has.",
    "`filter.any[]` has the type object, and the server takes string.",
    "`labels.*` has the type string, and the server takes boolean.",
  ]);
});

it("refuses a tool that runs only as a task", async () => {
  const error = await failureOf(startWith(FITTING, { execution: { taskSupport: "required" } }));
  expect(error.message).toContain("only as a task");
});

it("checks a server again when it has restarted", async () => {
  const { server, served, listed } = await startWith(FITTING);
  listed[0].name = "find";
  served.sessions.clear();
  const call = server.call("search", { query: "tea", order: "new", filter: { open: true }, labels: {} });
  expect((await failureOf(call)).message).toContain("search: the server has no such tool. It has find.");
});

it("names every missing tool over all pages, and stops the child", async () => {
  const listed = ["whoami", "wait", "as-text", "as_count"].map((name) => ({
    name,
    inputSchema: { type: "object" },
  }));
  const { path } = tempProject({ "tools.json": listed });
  const log = logAt(path("server.log"));
  const error = await failureOf(
    connected(Local, { args: [SMALL, "--log", log.path, "--tools", path("tools.json")] }),
  );
  expect(error.message.split("\n").slice(1)).toEqual([
    "- as_text: the server has no such tool. Did you mean as-text?",
    "- die: the server has no such tool. It has whoami, wait, as-text, as_count.",
  ]);
  expect(log.pids()).toHaveLength(1);
  expect(log.running()).toEqual([]);
});
