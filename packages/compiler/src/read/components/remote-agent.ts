import { builtInId, type RemoteAgentPart, type ServicePart } from "@agboss/core";
import ts from "typescript";
import type { Component } from "../../model/component.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { isAbstract, readDeps } from "../deps.js";
import { scan } from "../discover.js";
import { spanOfNode } from "../symbols.js";

const PROGRAM = ["command", "args", "env", "cwd"];

/** Each protocol's decorator, and the class that it goes with. */
export const REMOTE_AGENTS = {
  a2a: { decorator: "A2AAgent", base: "A2AClient" },
  agentcompose: { decorator: "AgentComposeAgent", base: "AgentComposeClient" },
} as const;

/** A client is a service to the container. Where its agent is, is a setting, which no manifest holds. */
export function readRemoteAgent(context: ReadContext, decorated: Decorated): Component<ServicePart> {
  const protocol = decorated.decorator.name === REMOTE_AGENTS.a2a.decorator ? "a2a" : "agentcompose";
  const more = protocol === "a2a" ? [] : [...PROGRAM, "config"];
  const reader = new ClassReader(context, decorated, { known: ["name", "url", "urlField", "deps", ...more] });
  const name = reader.text("name") ?? reader.className;
  checkAddress(reader, protocol);
  checkClass(reader, protocol);
  return reader.component({
    kind: "service",
    ...reader.identity(),
    deps: readDeps(reader),
    ancestors: decorated.ref.ancestors,
    remoteAgent: { name, protocol },
  });
}

/** Checks the settings that are static. The rest are checked when the app starts. */
function checkAddress(reader: ClassReader, protocol: RemoteAgentPart["protocol"]): void {
  const { options, expect, report } = reader;
  const keys = ["url", "urlField", ...(protocol === "a2a" ? [] : ["command"])];
  const key = keys.find((one) => options.get(one)) ?? "url";
  const value = options.require(key);
  if (!value) return;
  const others = key === "command" || protocol === "a2a" ? keys : [...keys, ...PROGRAM];
  for (const other of new Set(others)) if (other !== key) options.forbid(other, `beside \`${key}\``);
  if (key === "command" && isOverridden(reader, "getCredentials")) {
    reader.forbidMethod(
      "getCredentials",
      "for a `command`",
      "Remove it, and give the program its secrets in `env`.",
    );
  }

  const text = value.kind === "unknown" ? undefined : expect.text(value, `\`${key}\``);
  const [pattern, expected] =
    key === "url"
      ? [/^https?:\/\/[^/@]+(\/|$)/i, "an http or https URL without credentials"]
      : key === "urlField"
        ? [/^[A-Za-z_]\w*$/, "the name of an environment's field or of a variable, and not its value"]
        : [/\S/, "a program's name or path"];
  if (text !== undefined && !pattern.test(text)) {
    report("option.invalid", value.span, `\`${key}\` must be ${expected}.`);
  }
}

function isOverridden(reader: ClassReader, method: string): boolean {
  return reader.method(method)?.valueDeclaration?.parent === reader.decorated.declaration;
}

function checkClass(
  { className, decorated, nameSpan, report }: ClassReader,
  protocol: RemoteAgentPart["protocol"],
): void {
  const { decorator, base } = REMOTE_AGENTS[protocol];
  const fault = !decorated.ref.ancestors.includes(builtInId(base))
    ? `does not extend ${base}`
    : isAbstract(decorated.declaration) && "is abstract";
  if (!fault) return;
  report("a2a.invalid-client", nameSpan, `${className} is an @${decorator}, but ${fault}.`, {
    fix: `Declare it as \`class ${className} extends ${base} {}\`.`,
  });
}

/** Reads the DTO in each `client.execute(input, Dto)`, which may be named nowhere else. */
export function readAnswerDtos(
  { checker, symbols, dtos, components, findings }: ReadContext,
  file: ts.SourceFile,
): void {
  const bases = Object.values(REMOTE_AGENTS).map(({ base }) => builtInId(base));
  for (const { method, second } of scan(file).executeCalls) {
    const given = symbols.resolve(second);
    if (!given || !symbols.isClass(given)) continue;
    const receiver = checker.getTypeAtLocation(method.expression).getNonNullableType();
    const type = checker.getApparentType(receiver).getSymbol();
    const client = type && symbols.isClass(type) ? symbols.classRef(type) : undefined;
    if (!client || ![client.id, ...client.ancestors].some((id) => bases.includes(id))) continue;
    const around = ts.findAncestor(second, ts.isClassLike);
    const owner = around && components.get(symbols.refOf(around).id)?.part.id;
    dtos.read(symbols.classRef(given), spanOfNode(second), findings.reporterFor(owner));
  }
}
