import { type ListedTool, listTools } from "@agboss/adapters/mcp";
import { kebabCase } from "@agboss/compiler/light";
import { AgbossError } from "@agboss/runtime";
import { CommandError, UsageError } from "../../failure.js";
import { loadEnvFile } from "../../project/env-file.js";
import { suggestion } from "../../suggestion.js";
import type { Request } from "../generator.js";
import { pascalCase, uniqueNames } from "../name.js";
import type { Address } from "./address.js";
import { type DtoClass, DtoWriter, NoDtoForm } from "./dto-writer.js";

/** A tool of the server, as it will be declared. */
export interface ServerTool {
  readonly name: string;
  readonly description?: string | undefined;
  /** The name of one of `classes`, or of a standard DTO. */
  readonly input: string;
  readonly output: string;
  readonly classes: readonly DtoClass[];
}

/** The tools that `--tool` names, or else all that the server has. There is at least one. */
export async function serverToolsOf(request: Request, address: Address): Promise<ServerTool[]> {
  const { name, options, plan } = request;
  const wanted = [...new Set(options.tool)];
  if (wanted.some((one) => one.trim() === "" || one === "__proto__")) {
    throw new UsageError("--tool needs the server's name for one of its tools.");
  }
  const claim = uniqueNames();
  const stemOf = (tool: string): string => pascalCase(name.stem) + pascalCase(kebabCase(tool));
  if (!options.fromServer) {
    plan.notes.push(
      "The DTOs are placeholders. Give them the server's fields, or write them with --from-server.",
    );
    return (wanted.length > 0 ? wanted : ["search"]).map((tool) =>
      placeholder(tool, claim(`${stemOf(tool)}Input`)),
    );
  }

  const listed = await fetchTools(request, address);
  const chosen = wanted.map((one) => {
    const tool = listed.get(one);
    if (tool) return tool;
    throw new UsageError(`The server has no tool ${JSON.stringify(one)}.`, {
      fix: suggestion(one, [...listed.keys()]),
    });
  });
  const tools = (wanted.length > 0 ? chosen : [...listed.values()]).flatMap((tool) => {
    const obstacle = obstacleTo(tool);
    if (obstacle && wanted.length > 0) throw new CommandError(obstacle, { fix: "Leave that --tool out." });
    if (obstacle) {
      plan.notes.push(`${obstacle} The tool is left out.`);
      return [];
    }
    try {
      return fromSchemas(tool, stemOf(tool.name), claim, plan.notes);
    } catch (error) {
      if (!(error instanceof NoDtoForm)) throw error;
      const fault = `The input of ${tool.name} has no DTO form: ${error.message}.`;
      if (wanted.length > 0) {
        throw new CommandError(fault, {
          fix: "Leave that --tool out, and declare it by hand with the values that you need.",
        });
      }
      plan.notes.push(`${fault} The tool is left out.`);
      return [];
    }
  });
  if (tools.length > 0) return tools;
  throw new CommandError(["The server has no tool that can be declared.", ...plan.notes].join(" "));
}

async function fetchTools({ name, survey }: Request, address: Address): Promise<Map<string, ListedTool>> {
  loadEnvFile(survey.directory);
  try {
    return new Map((await listTools(name.stem, address)).map((tool) => [tool.name, tool]));
  } catch (cause) {
    throw cause instanceof AgbossError ? new CommandError(cause.message, { code: cause.code, cause }) : cause;
  }
}

function obstacleTo({ name, execution }: ListedTool): string | undefined {
  if (execution?.taskSupport === "required") return `${name} runs only as a task, which is not supported.`;
  return name === "__proto__" ? "__proto__ cannot be a key of `tools`." : undefined;
}

function placeholder(name: string, input: string): ServerTool {
  const code = `export class ${input} {\n  @Text({ prompt: "what to ask the tool" })\n  query!: string;\n}`;
  return { name, input, output: "PlainTextDto", classes: [{ name: input, code, decorators: ["Text"] }] };
}

function fromSchemas(
  tool: ListedTool,
  stem: string,
  claim: (name: string) => string,
  notes: string[],
): ServerTool {
  const { name, description, inputSchema, outputSchema } = tool;
  const classes: DtoClass[] = [];
  const write = (side: "input" | "output", schema: unknown): string | undefined => {
    const writer = new DtoWriter(schema, side, claim);
    const written = writer.write(stem + pascalCase(side));
    classes.push(...writer.classes);
    notes.push(
      ...writer.omitted.map(({ message }) => `The ${side} of ${name} lacks an optional field: ${message}.`),
    );
    return written;
  };
  const input = write("input", inputSchema) ?? "NoInputDto";
  let output: string | undefined;
  try {
    output = outputSchema && write("output", outputSchema);
  } catch (error) {
    if (!(error instanceof NoDtoForm)) throw error;
    notes.push(`The output of ${name} has no DTO form: ${error.message}. It is read as text.`);
  }
  return { name, description, input, output: output ?? "PlainTextDto", classes };
}
