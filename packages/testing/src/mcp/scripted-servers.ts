import { known } from "@agboss/core";
import type { AnyClass, ConnectionHost } from "@agboss/runtime";
import { misuse } from "../misuse.js";
import { isMistake } from "../model/scripted-model.js";
import { scriptsOf, serverPartOf, Stubbing } from "./stub.js";
import type { AnyMcpServer, DataOf, McpToolMock, ToolScript } from "./tool-script.js";

/** The scripts of a server's tools, by name. */
export type McpMock<Server extends AnyMcpServer> = {
  readonly [Name in keyof Server["~tools"]]: McpToolMock<
    DataOf<Server["~tools"][Name]["input"]>,
    DataOf<Server["~tools"][Name]["output"]>
  >;
};

/** Stands where one test's MCP servers would, but for those that it asks to be real. */
export class ScriptedServers {
  /** The overrides that are for the container. */
  readonly providers: readonly unknown[];
  private readonly stubbings: readonly Stubbing[];
  private readonly scripts = new Map<AnyClass, Readonly<Record<string, ToolScript>>>();

  /** A tool's failure goes back to the model, so the test's own mistakes are also added to `mistakes`. */
  constructor(
    overrides: readonly unknown[],
    private readonly real: readonly AnyClass[] = [],
    private readonly mistakes?: Error[],
  ) {
    this.providers = overrides.filter((one) => !(one instanceof Stubbing));
    this.stubbings = overrides.filter((one) => one instanceof Stubbing);
    if (!(real instanceof Array)) throw misuse("`realMcp` must be a list of @McpServer classes.");
    for (const server of real) {
      serverPartOf(server, "`realMcp`");
      if (this.stubbingOf(server)) {
        throw misuse(`${server.name} is in \`realMcp\`, and has a stub too. Keep one.`);
      }
    }
  }

  readonly standInFor: NonNullable<ConnectionHost["standInFor"]> = ({ type }) => {
    if (this.real.includes(type)) return undefined;
    const { name } = type;
    const advice = (tool: string): string =>
      this.mistakes
        ? `Add mcpOf(${name})${/^[a-z_]\w*$/i.test(tool) ? `.${tool}` : `[${JSON.stringify(tool)}]`}.thenReturn(…).`
        : `Give it a reply in \`overrides: [override(${name}, mcpServerStub(${name}, { … }))]\`.`;
    // The scripts outlast a restart.
    const scripts =
      this.scripts.get(type) ?? scriptsOf(type, "mcpOf", advice, this.stubbingOf(type)?.replies);
    this.scripts.set(type, scripts);
    return (tool, args, call) =>
      known(scripts[tool], "a tool's script")
        .answer(args, call)
        .catch((error: unknown) => {
          if (isMistake(error)) this.mistakes?.push(error);
          throw error;
        });
  };

  readonly mcpOf = <Server extends AnyMcpServer>(server: AnyClass<Server>): McpMock<Server> => {
    serverPartOf(server, "mcpOf");
    const scripts = this.scripts.get(server);
    if (scripts) return scripts as unknown as McpMock<Server>;
    throw misuse(
      this.real.includes(server)
        ? `${server.name} is in \`realMcp\`, so it has no script. Use mockOf(${server.name}).call to see its calls.`
        : `${server.name} is in no \`mcp\` of this app, or a class in \`overrides\` replaces it.`,
    );
  };

  private stubbingOf(server: AnyClass): Stubbing | undefined {
    return this.stubbings.findLast((one) => one.server === server);
  }
}
