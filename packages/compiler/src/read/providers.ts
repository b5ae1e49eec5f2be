import { builtInId, isObject, type Part, type Provided } from "@agboss/core";
import { contextLevelOf, STANDARD_CHANNELS } from "../model/built-ins.js";
import { describe, extentOf, isCall, toJson, type Value, type ValueOf } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";
import { isAbstract } from "./deps.js";
import { storeProvider } from "./stores.js";
import { hasUnbuiltDecorator } from "./unbuilt-imports.js";

/** Each provides a value of our own, whatever its arguments. */
const ADAPTERS = ["provideOpenTelemetry", "provideTemporal"];
const IN_FLOW = "naming it in the flow is enough";

const NOT_PROVIDERS: Record<
  Exclude<Part["kind"], "service" | "channel" | "modelProvider">,
  readonly [what: string, place: string]
> = {
  start: ["a start", IN_FLOW],
  agent: ["an agent", IN_FLOW],
  action: ["an action", IN_FLOW],
  router: ["a router", IN_FLOW],
  quorumRouter: ["a quorum router", IN_FLOW],
  arbiter: ["an arbiter", IN_FLOW],
  strategy: ["a batch strategy", IN_FLOW],
  compaction: ["a compaction", "naming it in `compaction` is enough"],
  finish: ["a finish", IN_FLOW],
  pause: ["a pause", "naming it in the flow, or in an agent's `tools`, is enough"],
  channelRole: ["a channel role", "list the `@Channel` that extends it"],
  replyInterpreter: ["a reply interpreter", "naming it in a role's `replyInterpreter` is enough"],
  rag: ["a knowledge base", "naming it in an agent's `rag` is enough"],
  budget: ["a budget", "it goes in an application's `budgets`"],
  judge: ["a judge", "naming it in an agent's `judges` is enough"],
  guardrail: ["a guardrail", "naming it in `guardrails` is enough"],
  piiPolicy: ["a PII policy", "it goes in `piiPolicies`"],
  tool: ["a tool", "naming it in an agent's `tools` is enough"],
  workflow: ["a workflow", "it goes in a flow, or in an application's `workflows`"],
  application: ["an application", "it goes to `createApp`"],
  dto: ["a DTO", "it needs no listing"],
};

/** Reads the `providers` of a workflow or an application. */
export function readProviders(reader: ClassReader): Provided[] {
  const list = reader.options.get("providers");
  const values = new Map<number, string>();
  const providers: Provided[] = [];
  if (list) reader.spans.set("providers", list.span);
  for (const item of list ? reader.structure.list(list, "`providers`") : []) {
    const provided =
      item.kind === "class"
        ? classProvider(reader, item)
        : (storeProvider(item, reader.context) ?? valueProvider(reader, item));
    if (!provided) continue;
    const json = isCall(item, "provide") && item.args[1] ? toJson(item.args[1]) : undefined;
    if (json !== undefined) values.set(providers.length, canonical(json));
    reader.spans.set(`providers.${providers.length}`, extentOf(item));
    providers.push(provided);
  }
  reader.context.providedValues.set(reader.id, values);
  return providers;
}

function classProvider({ context, report }: ClassReader, { ref, span }: ValueOf<"class">): Provided {
  const kind = context.acquaintance(ref)?.kind ?? (context.dtos.isDto(ref) ? "dto" : undefined);
  const level = contextLevelOf(ref);
  if (level) {
    report("component.wrong-kind", span, `${ref.name} is a context, and \`providers\` lists only services.`, {
      fix: `Remove it from \`providers\`${level === "application" ? "" : `, and name it in \`@Application({ ${level}Context })\``}.`,
    });
  } else if (context.acquaintance(ref)?.isMcpServer) {
    report(
      "component.wrong-kind",
      span,
      `${ref.name} is an MCP server, and \`providers\` lists only services.`,
      { fix: "Move it to `mcp`." },
    );
  } else if (kind && kind !== "service" && kind !== "channel" && kind !== "modelProvider") {
    const [what, place] = NOT_PROVIDERS[kind];
    report("component.wrong-kind", span, `${ref.name} is ${what}, and \`providers\` lists only services.`, {
      fix: `Remove it from \`providers\`: ${place}.`,
    });
  } else if (isAbstract(context.symbols.declarationOf(ref.id))) {
    report("di.undecorated-provider", span, `${ref.name} is abstract, so the container cannot create it.`, {
      fix: "List an `@Injectable()` class that extends it.",
    });
  } else if (!kind && !STANDARD_CHANNELS.includes(ref.id) && !hasUnbuiltDecorator(ref, context.symbols)) {
    report("di.undecorated-provider", span, `${ref.name} is in \`providers\`, but is not @Injectable.`);
  }
  return { id: ref.id, name: ref.name, as: "class" };
}

function valueProvider({ structure, report }: ClassReader, item: Value): Provided | undefined {
  const adapter = ADAPTERS.find((name) => isCall(item, name));
  if (adapter) return { id: builtInId(adapter), name: adapter, as: "value" };
  const [token] = isCall(item, "provide") ? item.args : [];
  if (token?.kind === "token") return { id: token.id, name: token.name, as: "value" };
  if (token?.kind === "class") {
    report("di.instance-provider", extentOf(item), `provide gives the class ${token.ref.name} a value.`);
    return { id: token.ref.id, name: token.ref.name, as: "value" };
  }
  if (token) {
    return structure.wrong(token, "The first argument of provide", "a constant that holds an InjectionToken");
  }
  if (item.kind === "unknown" && !item.reason.includes("`new`")) {
    return structure.wrong(item, "A provider", "a class");
  }
  const found = item.kind === "unknown" ? "an instance" : describe(item);
  structure.report(
    "di.instance-provider",
    extentOf(item),
    `A provider is a class or provide(TOKEN, value), not ${found}.`,
  );
  return undefined;
}

/** JSON that does not depend on the order of keys. */
function canonical(json: unknown): string {
  return JSON.stringify(json, (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
