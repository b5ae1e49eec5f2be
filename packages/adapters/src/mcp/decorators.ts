import {
  type AnyClass,
  type ComponentDecorator,
  type Dependencies,
  type Duration,
  erased,
  type ToolHandler,
  type ToolOptions,
} from "@agboss/runtime";
import type { McpServerClient, McpTools } from "./client.js";

interface CommonOptions<Tools extends McpTools> {
  /** Unique in an app. Errors and `agboss describe` show it. */
  readonly name: string;
  /** The server's tools that the app uses, by the server's names for them. */
  readonly tools: Tools;
  /**
   * How long the server may take to start, and to answer each call. Without it, starting may take 30 seconds, and
   * a call as long as the step that makes it.
   */
  readonly timeout?: Duration | undefined;
}

export interface McpStdioOptions<Tools extends McpTools = McpTools> extends CommonOptions<Tools> {
  readonly transport: "stdio";
  /** A program, found on the `PATH`. No shell reads it. */
  readonly command: string | undefined;
  readonly args?: readonly string[] | undefined;
  /** The names of variables to pass on, or variables with their values. The child gets few others. */
  readonly env?: readonly string[] | Readonly<Record<string, string | undefined>> | undefined;
  /** More variables for the child, each with the environment's field, or else the variable, that holds its value. */
  readonly envFields?: Readonly<Record<string, string>> | undefined;
  readonly cwd?: string | undefined;
}

export interface McpHttpOptions<Tools extends McpTools = McpTools> extends CommonOptions<Tools> {
  /** Streamable HTTP. */
  readonly transport: "http";
  /** It is checked when the server connects, so `process.env.DOCS_URL` may be unset in a test. */
  readonly url?: string | undefined;
  /** In place of `url`: the environment's field, or else the variable, that holds it. */
  readonly urlField?: string | undefined;
  /** For each header, the environment's field, or else the variable, that holds its whole value. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

export type McpServerOptions<Tools extends McpTools = McpTools> =
  McpStdioOptions<Tools> | McpHttpOptions<Tools>;

/** An MCP server that the app connects to. The class extends `McpServerClient`, and is listed in a module's `mcp`. */
export const McpServer: <Tools extends McpTools>(
  options: McpServerOptions<Tools>,
) => ComponentDecorator<[], McpServerClient<Tools>> = () => erased;

export interface McpToolOptions<
  Input extends object,
  Output extends object,
  Deps extends Dependencies,
> extends ToolOptions<Input, Output, Deps> {
  /** The `@McpServer` that it calls, which is also in `deps`. */
  readonly server: AnyClass<{ readonly "~tools": McpTools }>;
}

/** A tool that does its work through an MCP server. */
export const McpTool: <Input extends object, Output extends object, const Deps extends Dependencies = []>(
  options: McpToolOptions<Input, Output, Deps>,
) => ComponentDecorator<Deps, ToolHandler<Input, Output>> = () => erased;
