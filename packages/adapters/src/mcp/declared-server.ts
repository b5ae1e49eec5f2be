import { builtInId, type ComponentId, type DtoPart, known, type McpToolPart } from "@agboss/core";
import {
  AgbossError,
  type Connection,
  type ConnectionHost,
  lineageOf,
  type LinkedOf,
  messageOf,
  shapeOf,
  type StandIn,
  type ValidationMode,
  Validators,
} from "@agboss/runtime";
import { untilAborted, withSignals } from "../signals.js";
import { McpServerError } from "./errors.js";
import { LiveServer } from "./live-server.js";
import { mismatchesOf } from "./mismatches.js";
import { dataOf, textOf } from "./results.js";
import { settingsOf } from "./settings.js";

const PLAIN_TEXT = builtInId("PlainTextDto");

/** A server as its class declares it: the tools and their DTOs, in front of the real server or a test's stand-in. */
export class DeclaredServer implements Connection {
  private readonly name: string;
  private readonly tools: readonly McpToolPart[];
  private readonly validators: Validators;
  private readonly other: LiveServer | StandIn;

  constructor(
    type: object,
    private readonly host: ConnectionHost,
  ) {
    const linked = declarationOf(type, host);
    const { name, tools } = known(linked.part.mcp, "a server's part");
    const partOf = (id: ComponentId): DtoPart => host.links.ofKind(id, "dto").part;
    this.name = name;
    this.tools = tools;
    this.validators = new Validators(partOf);
    this.other =
      host.standInFor?.(linked) ??
      new LiveServer(
        settingsOf(name, linked.options, host.variables ?? host.processEnv ?? process.env),
        (listed) => mismatchesOf(tools, listed, partOf),
      );
  }

  async open(): Promise<void> {
    if (this.other instanceof LiveServer) await this.other.open();
  }

  async close(): Promise<void> {
    if (this.other instanceof LiveServer) await this.other.close();
  }

  async call(name: string, given: unknown, ownSignal: AbortSignal | undefined): Promise<object> {
    const { other, host } = this;
    const tool = this.toolNamed(name);
    const args = this.validated(tool.input, "strict", given);
    const signals = [ownSignal, host.stepSignal()].filter((one) => one !== undefined);
    return withSignals(signals, async (signal) => {
      if (!(other instanceof LiveServer)) {
        const validated = (result: unknown): object => this.validated(tool.output, "lenient", result);
        return untilAborted(this.pretend(other(name, args, { signal, validated }), name), signal);
      }
      const result = await other.call(name, args, { signal, isBounded: signals.length > 0 });
      if (result.isError) throw this.toolError(name, other.settings.quote(textOf(result) ?? ""));
      try {
        const { fields } = host.links.ofKind(tool.output, "dto").part;
        const data = fields.length === 0 ? {} : dataOf(result, tool.output === PLAIN_TEXT);
        return this.validated(tool.output, "lenient", data);
      } catch (error) {
        const fault = `ran ${name}, but its result cannot be used: ${other.settings.quote(messageOf(error))}`;
        throw new McpServerError("mcp.invalid-result", this.name, fault);
      }
    });
  }

  /** What a stand-in throws arrives as a server's `isError` would, unless it has a code of its own. */
  private async pretend(answer: Promise<object>, tool: string): Promise<object> {
    try {
      return await answer;
    } catch (error) {
      const isAssertion = error instanceof Error && error.name === "AssertionError";
      throw error instanceof AgbossError || isAssertion ? error : this.toolError(tool, messageOf(error));
    }
  }

  private toolError(tool: string, words: string): McpServerError {
    return new McpServerError(
      "mcp.tool-error",
      this.name,
      `says that ${tool} failed${words ? `: ${words}` : "."}`,
    );
  }

  private toolNamed(name: string): McpToolPart {
    const tool = this.tools.find((one) => one.name === name);
    if (tool) return tool;
    const declared = this.tools.map((one) => one.name).join(", ");
    throw new McpServerError(
      "mcp.undeclared-tool",
      this.name,
      `has no ${JSON.stringify(name)} in its \`tools\`, which are: ${declared}.`,
    );
  }

  private validated(dto: ComponentId, mode: ValidationMode, value: unknown): object {
    return this.validators.of(shapeOf(this.host.links, dto), mode)(value) as object;
  }
}

/** A test's fake may extend a server without a decorator of its own. */
function declarationOf(type: object, { links }: ConnectionHost): LinkedOf<"service"> {
  const lineage = lineageOf(type);
  for (const one of lineage) {
    const part = links.of(one)?.part;
    if (part?.kind === "service" && part.mcp) return links.of(one) as LinkedOf<"service">;
  }
  throw new McpServerError("mcp.not-connected", lineage[0]?.name ?? "", "has no @McpServer decorator.");
}
