import {
  type ApplicationPart,
  closest,
  type ComponentId,
  OBSERVER_HOOKS,
  type Provided,
  type ServicePart,
} from "@agboss/core";
import ts from "typescript";
import type { Component } from "../../model/component.js";
import type { ValueOf } from "../../model/value.js";
import { ClassReader, type Decorated, type ReadContext } from "../class-reader.js";
import { isAbstract, readDeps } from "../deps.js";
import { checkSettings } from "../settings.js";
import { spanOfNode } from "../symbols.js";
import { checkSuffix } from "./suffix.js";

export const OPERATION_OPTIONS = ["observers", "healthChecks", "shutdownTimeout"];

const LIFECYCLE = ["onInit", "onStart", "onStop", "onDestroy"];

export function readHealthCheck(context: ReadContext, decorated: Decorated): Component<ServicePart> {
  const reader = new ClassReader(context, decorated, { known: ["name", "timeout", "deps"] });
  const { name } = reader.named();
  checkSuffix(reader, name, "health-check");
  reader.options.require("timeout");
  checkSettings(reader.options, reader.expect);
  reader.requireMethod("check", "");
  const { ancestors } = decorated.ref;
  return reader.component({
    kind: "service",
    ...reader.identity(),
    deps: readDeps(reader),
    ancestors,
    healthCheck: { name },
  });
}

/** Reads an application's observers and health checks, which join its providers. */
export function withOperations<Listed extends { providers: Provided[] }>(
  reader: ClassReader,
  listed: Listed,
): Listed & Pick<ApplicationPart, "observers" | "healthChecks"> {
  checkSettings(reader.options, reader.expect);
  const providers = [...listed.providers];
  const read = (
    key: string,
    fits: (reader: ClassReader, item: ValueOf<"class">) => boolean,
  ): ComponentId[] => {
    const list = reader.options.get(key);
    const ids: ComponentId[] = [];
    for (const entry of list ? reader.structure.list(list, `\`${key}\``) : []) {
      const item = reader.structure.class(entry, `An entry of \`${key}\``);
      if (!item || ids.includes(item.ref.id) || !fits(reader, item)) continue;
      const { id, name } = item.ref;
      ids.push(id);
      reader.spans.set(`${key}.${id}`, item.span);
      if (providers.some((one) => one.id === id)) continue;
      reader.spans.set(`providers.${providers.length}`, item.span);
      providers.push({ id, name, as: "class" });
    }
    return ids;
  };
  const observers = read("observers", isObserver);
  const healthChecks = read("healthChecks", isHealthCheck);
  return {
    ...listed,
    providers,
    ...(observers.length > 0 && { observers }),
    ...(healthChecks.length > 0 && { healthChecks }),
  };
}

/** Which services are health checks is known once all are read. */
function isHealthCheck({ context, report }: ClassReader, { ref, span }: ValueOf<"class">): boolean {
  if (context.acquaintance(ref)?.kind === "service") return true;
  report("health.not-a-health-check", span, `${ref.name} is in \`healthChecks\`, but is not a @HealthCheck.`);
  return false;
}

function isObserver(reader: ClassReader, item: ValueOf<"class">): boolean {
  const { context, report } = reader;
  const { ref, span } = item;
  const known = context.acquaintance(ref);
  if (known?.kind !== "service" || known.isMcpServer || isAbstract(context.symbols.declarationOf(ref.id))) {
    const message = `${ref.name} is in \`observers\`, but is not an @Injectable class that can be created.`;
    report(known ? "component.wrong-kind" : "di.undecorated-provider", span, message, {
      fix: "List a class that has `@Injectable()`, and is not abstract.",
    });
    return false;
  }
  checkHooks(reader, item);
  return true;
}

/** The methods that are named like an observer's hook. */
function hookLikeMethods({ checker, symbols }: ReadContext, id: ComponentId): ts.Symbol[] {
  const symbol = symbols.symbolOf(id);
  return (symbol ? checker.getDeclaredTypeOfSymbol(symbol).getProperties() : []).filter((member) => {
    if (!/^on[A-Z]/.test(member.name) || LIFECYCLE.includes(member.name)) return false;
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(member));
    return type.getCallSignatures().length > 0 || !!(type.flags & ts.TypeFlags.Any);
  });
}

function isPublic({ valueDeclaration }: ts.Symbol): boolean {
  const flags = valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : ts.ModifierFlags.None;
  return !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

/** A public hook of the class, which shows that it is meant to be an observer. */
export function hookOf({ context, id }: ClassReader): Pick<ServicePart, "hook"> {
  const methods = hookLikeMethods(context, id).filter(isPublic);
  const hook = OBSERVER_HOOKS.find((one) => methods.some(({ name }) => name === one));
  return hook ? { hook } : {};
}

function checkHooks({ context, report }: ClassReader, { ref, span }: ValueOf<"class">): void {
  const methods = hookLikeMethods(context, ref.id);
  const unknown = methods.filter((method) => !OBSERVER_HOOKS.includes(method.name) && isPublic(method));
  for (const { name, valueDeclaration } of unknown) {
    const node = ts.getNameOfDeclaration(valueDeclaration);
    const own = node && !node.getSourceFile().isDeclarationFile ? spanOfNode(node) : undefined;
    if (name === "onValuesOutdated") {
      const message =
        "`onValuesOutdated` is not supported: a run does not track which values are out of date.";
      report("option.not-built", own ?? span, message, {
        fix: "Remove the hook. The build reports a read of such a value.",
      });
      continue;
    }
    const meant = closest(name, OBSERVER_HOOKS);
    report(
      "observer.unknown-hook",
      own ?? span,
      `${ref.name} has \`${name}\`, which is no hook, and is never called.`,
      {
        ...(meant && { fix: `Did you mean \`${meant}\`?` }),
        ...(meant && own && { edit: { title: `Rename it to ${meant}`, span: own, text: meant } }),
      },
    );
  }
  if (unknown.length === 0 && !methods.some(({ name }) => OBSERVER_HOOKS.includes(name))) {
    report("observer.no-hooks", span, `${ref.name} is in \`observers\`, but has no hook.`);
  }
}
