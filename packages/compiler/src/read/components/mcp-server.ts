import { builtInId, type McpToolPart, type ServicePart } from "@agboss/core";
import ts from "typescript";
import { listed } from "../../diagnostics/wording.js";
import { compareText, type Component } from "../../model/component.js";
import type { Value } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { isAbstract } from "../deps.js";
import { checkSettings } from "../settings.js";
import { spanOfNode } from "../symbols.js";

const CLIENT = builtInId("McpServerClient");
const OPTIONS_OF = {
  stdio: ["command", "args", "env", "envFields", "cwd"],
  http: ["url", "urlField", "headers"],
} as const;
const VARIABLE = /^[A-Za-z_]\w*$/;

/** A server is a service to the container. Of its options, only those that are no settings go in its part. */
export function readMcpServer(context: ReadContext, decorated: Decorated): Component<ServicePart> {
  const reader = new ClassReader(context, decorated, {
    known: ["name", "transport", "tools", "timeout", ...OPTIONS_OF.stdio, ...OPTIONS_OF.http],
  });
  const { options } = reader;
  const name = reader.text("name") ?? reader.className;
  const transport = options.require("transport") && options.oneOf("transport", ["stdio", "http"]);
  if (transport) checkAddress(reader, transport);
  checkSettings(options, reader.expect);
  const tools = readTools(reader);
  if (checkClass(reader) && !reader.structure.failed) checkTypeArgument(reader, tools);
  return reader.component({
    kind: "service",
    ...reader.identity(),
    deps: [],
    ancestors: decorated.ref.ancestors,
    mcp: { name, transport: transport ?? "stdio", tools },
  });
}

/** Checks the settings that are static. The rest are checked when the app starts. */
function checkAddress({ options, expect, report }: ClassReader, transport: keyof typeof OPTIONS_OF): void {
  const other = transport === "stdio" ? "http" : "stdio";
  for (const key of OPTIONS_OF[other]) options.forbid(key, `with the transport "${transport}"`);
  const isStatic = (value: Value | undefined): value is Value => !!value && value.kind !== "unknown";
  const checkVariable = (value: Value, what: string): void => {
    const text = isStatic(value) ? expect.text(value, what) : undefined;
    if (text === undefined || VARIABLE.test(text)) return;
    report("option.invalid", value.span, `${what} must be the name of a variable, and not its value.`, {
      fix: "Put the value in an environment variable, and write that variable's name here.",
    });
  };

  const [key] = OPTIONS_OF[transport];
  const field = transport === "http" ? options.get("urlField") : undefined;
  if (field) {
    checkVariable(field, "`urlField`");
    options.forbid("url", "beside `urlField`");
  }
  const main = field ? undefined : options.require(key);
  const text = isStatic(main) ? expect.text(main, `\`${key}\``) : undefined;
  const isValid = key === "url" ? /^https?:\/\/[^/@]+(\/|$)/i.test(text ?? "") : text?.trim() !== "";
  if (main && text !== undefined && !isValid) {
    const expected = key === "url" ? "an http or https URL without credentials" : "a program's name or path";
    report("option.invalid", main.span, `\`${key}\` must be ${expected}.`);
  }
  const passed = transport === "stdio" ? options.get("env") : undefined;
  for (const item of passed?.kind === "array" ? passed.items : []) checkVariable(item, "An entry of `env`");
  const byName = transport === "stdio" ? "envFields" : "headers";
  const names = options.get(byName);
  for (const [name, { value }] of names?.kind === "object" ? names.properties : []) {
    checkVariable(value, `\`${byName}.${name}\``);
  }
}

function readTools({ options, structure, shapes }: ClassReader): McpToolPart[] {
  const value = options.require("tools");
  if (value?.kind !== "object") {
    if (value) structure.wrong(value, "`tools`", "an object such as { read_file: { input, output } }");
    structure.failed = true;
    return [];
  }
  const tools = [...value.properties].flatMap(([name, { key, value: entry }]) => {
    const pair = structure.options(entry, key, {
      subject: `The tool \`${name}\``,
      known: ["input", "output"],
    });
    const [input, output] = ["input", "output"].map((side) => {
      const dto = pair.require(side);
      return dto && shapes.dto(dto, `A server tool's \`${side}\``)?.dto;
    });
    return input && output ? [{ name, input, output }] : [];
  });
  return tools.sort((a, b) => compareText(a.name, b.name));
}

/** Returns whether the class is one that a server can be. */
function checkClass({ className, decorated, context, nameSpan, report, id }: ClassReader): boolean {
  const symbol = context.symbols.symbolOf(id);
  const constructor = symbol && context.checker.getTypeOfSymbol(symbol).getConstructSignatures()[0];
  const fault = !decorated.ref.ancestors.includes(CLIENT)
    ? "does not extend McpServerClient"
    : isAbstract(decorated.declaration)
      ? "is abstract"
      : !!constructor?.parameters.length && "its constructor takes arguments";
  if (fault) {
    report("mcp.invalid-server", nameSpan, `${className} is an MCP server, but ${fault}.`, {
      fix: `Declare it as \`class ${className} extends McpServerClient<typeof tools> {}\`.`,
    });
  }
  return !fault;
}

function checkTypeArgument(reader: ClassReader, tools: readonly McpToolPart[]): void {
  const { checker, symbols } = reader.context;
  const typeAt = (type: ts.Type | undefined, key: string): ts.Type | undefined => {
    const property = type && checker.getPropertyOfType(type, key);
    return property && checker.getTypeOfSymbol(property);
  };
  const symbol = symbols.symbolOf(reader.id);
  const typed = typeAt(symbol && checker.getDeclaredTypeOfSymbol(symbol), "~tools");
  // A type argument that is missing or does not resolve is TypeScript's to report.
  if (!typed || typed.flags & ts.TypeFlags.Any) return;

  const agrees = (name: string): boolean =>
    (["input", "output"] as const).every((side) => {
      const dto = typeAt(typeAt(typed, name), side)?.getSymbol();
      return !!dto && symbols.idOf(dto) === tools.find((tool) => tool.name === name)?.[side];
    });
  const names = new Set([...tools, ...typed.getProperties()].map(({ name }) => name));
  const differing = [...names].filter((name) => !agrees(name)).map((name) => `\`${name}\``);
  if (differing.length === 0) return;
  const base = reader.decorated.declaration.heritageClauses?.[0]?.types[0];
  reader.report(
    "mcp.tools-type",
    base ? spanOfNode(base.typeArguments?.[0] ?? base) : reader.nameSpan,
    `${reader.className}'s \`tools\` and its type argument differ in ${listed(differing)}.`,
  );
}
