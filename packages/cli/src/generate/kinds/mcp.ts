import { kebabCase } from "@agboss/compiler/light";
import { type Generator, type Request, SETTINGS } from "../generator.js";
import { type Address, addressOf, addressOptions } from "../mcp/address.js";
import type { ServerTool } from "../mcp/server-tools.js";
import { MAX_LENGTH, nameOf, pascalCase, uniqueNames } from "../name.js";
import { apiType, type Export } from "../source/imports.js";
import { literal, propertyKey } from "../source/literals.js";
import { optionLines } from "../source/new-module.js";
import { chosenWorkflow } from "../wiring/placement.js";
import { giveToAgent } from "../wiring/tools.js";

const mcpApi = (name: string): Export => ({ name, from: "agboss/mcp" });
const dtoApi = (name: string): Export => ({ name, from: "agboss/dto" });

/** The classes of one server's files. */
interface Written {
  readonly folder: string;
  readonly server: Export;
  readonly dto: (name: string) => Export;
}

export const mcp: Generator = {
  kind: "mcp",
  otherSuffixes: ["server"],
  takes: ["agent"],
  settings: SETTINGS,
  async run(request) {
    const { name, options, plan, survey } = request;
    const address = addressOf(options, `${name.stem}-mcp-server`);
    const workflow = chosenWorkflow(request);
    const folder = `${workflow.folder}/mcp`;
    const server = plan.declare(`${pascalCase(name.stem)}Server`, `${folder}/${name.stem}.server`);
    const { serverToolsOf } = await import("../mcp/server-tools.js");
    const tools = await serverToolsOf(request, address);
    const written = { folder, server, dto: writeDtos(tools, folder, request) };
    writeServer(tools, address, written, request);

    const { id, mcp: listed = [] } = workflow.component.part;
    if (!listed.some((one) => one === survey.declared(server)?.part.id)) {
      const { options: decorator, use } = plan.optionsOf(id);
      decorator.append("mcp", use(server), listed.length > 0);
    }
    plan.notes.push(`${server.name} is in the mcp of ${workflow.name}.`);
    if (options.command === undefined && options.url === undefined) {
      plan.notes.push(`Set its \`command\`: the app cannot start without it.`);
    }

    // An agent gets only what was asked for, and not every tool that the server happens to have.
    const wrapped = options.tool ? tools : tools.slice(0, 1);
    const claim = uniqueNames();
    const declared = wrapped.map((tool) => {
      const long = kebabCase(`${name.stem}-${tool.name}`).slice(0, MAX_LENGTH - "-99-tool".length);
      return writeTool(tool, wrapped.length === 1 ? name.stem : claim(kebabCase(long)), written, request);
    });
    giveToAgent(declared, workflow, request);
    if (wrapped.length < tools.length) {
      plan.notes.push(
        `It calls ${wrapped[0]?.name ?? ""}. --tool picks the server's tools that get an @McpTool.`,
      );
    }
  },
};

function writeDtos(tools: readonly ServerTool[], folder: string, { name, plan }: Request): Written["dto"] {
  const classes = tools.flatMap((tool) => tool.classes);
  const declared = classes.map((one) => plan.declare(one.name, `${folder}/${name.stem}.dto`));
  const [first, ...rest] = declared;
  if (first) {
    plan.module([first, ...rest], (use) => {
      for (const decorator of classes.flatMap(({ decorators }) => decorators)) use(dtoApi(decorator));
      return classes.map(({ code }) => code).join("\n\n");
    });
  }
  return (dto) => declared.find((one) => one.name === dto) ?? dtoApi(dto);
}

function writeServer(
  tools: readonly ServerTool[],
  address: Address,
  { server, dto }: Written,
  { name, plan }: Request,
): void {
  plan.module([server], (use) => {
    const entries = tools.map(
      (tool) =>
        `  ${propertyKey(tool.name)}: { input: ${use(dto(tool.input))}, output: ${use(dto(tool.output))} },\n`,
    );
    const options = optionLines({ name: literal(name.stem), ...addressOptions(address) });
    return `
const tools = {\n${entries.join("")}};

@${use(mcpApi("McpServer"))}(${options.replace(/\}$/, "  tools,\n}")})
export class ${server.name} extends ${use(mcpApi("McpServerClient"))}<typeof tools> {}`;
  });
}

function writeTool(
  tool: ServerTool,
  stem: string,
  { folder, server, dto }: Written,
  { name, plan }: Request,
): { declared: Export; name: string } {
  const { className, full } = nameOf(stem, "tool");
  const declared = plan.declare(className, `${folder}/${stem}.mcp`, full);
  plan.module([declared], (use) => {
    const [input, output] = [use(dto(tool.input)), use(dto(tool.output))];
    const options = optionLines({
      server: use(server),
      name: literal(full),
      description: literal(tool.description?.trim() || `Calls ${tool.name} on the ${name.words} server`),
      input,
      output,
      deps: `[${server.name}]`,
    });
    return `
@${use(mcpApi("McpTool"))}(${options})
export class ${className} implements ${use(apiType("ToolHandler"))}<${input}, ${output}> {
  constructor(private readonly server: ${server.name}) {}

  run(input: ${input}): Promise<${output}> {
    return this.server.call(${literal(tool.name)}, input);
  }
}`;
  });
  return { declared, name: full };
}
