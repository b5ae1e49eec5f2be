import type { Provided } from "@agboss/core";
import { describe, extentOf, isCall, toJson, type Value, type ValueOf } from "../model/value.js";
import type { ClassReader } from "./class-reader.js";
import { isAbstract } from "./deps.js";

/** Reads the `providers` of a workflow or an application. */
export function readProviders(reader: ClassReader): Provided[] {
  const list = reader.options.get("providers");
  const values = new Map<number, string>();
  const providers: Provided[] = [];
  if (list) reader.spans.set("providers", list.span);
  for (const item of list ? reader.structure.list(list, "`providers`") : []) {
    const provided = item.kind === "class" ? classProvider(reader, item) : valueProvider(reader, item);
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
  if (isAbstract(context.symbols.declarationOf(ref.id))) {
    report("di.undecorated-provider", span, `${ref.name} is abstract, so the container cannot create it.`, {
      fix: "List an `@Injectable()` class that extends it.",
    });
  } else if (context.acquaintance(ref)?.kind !== "service") {
    report("di.undecorated-provider", span, `${ref.name} is in \`providers\`, but is not @Injectable.`);
  }
  return { id: ref.id, name: ref.name, as: "class" };
}

function valueProvider({ structure, report }: ClassReader, item: Value): Provided | undefined {
  const [token] = isCall(item, "provide") ? item.args : [];
  if (token?.kind === "token") return { id: token.id, name: token.name, as: "value" };
  if (token?.kind === "class") {
    report("di.instance-provider", extentOf(item), `provide gives the class ${token.ref.name} a value.`);
    return { id: token.ref.id, name: token.ref.name, as: "value" };
  }
  if (token)
    return structure.wrong(token, "The first argument of provide", "a constant that holds an InjectionToken");
  if (item.kind === "unknown" && !item.reason.includes("`new`"))
    return structure.wrong(item, "A provider", "a class");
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
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
