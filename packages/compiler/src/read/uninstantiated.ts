import type { Part } from "@agboss/core";
import ts from "typescript";
import type { Decorated } from "./class-reader.js";
import { nameSpanOf } from "./decorators.js";
import type { Source } from "./source.js";
import { spanOfNode } from "./symbols.js";

const HOOKS = ["onInit", "onStart", "onStop", "onDestroy"];

/** What to call a component that has no code to run, and so no instance. */
function describeUninstantiated(part: Part): string | undefined {
  switch (part.kind) {
    case "start":
      return "a start";
    case "compaction":
      return "a compaction";
    case "agent":
      return "an agent";
    case "router":
      return part.decidedBy === "model" ? "a router that a model decides" : undefined;
    case "arbiter":
      return part.decidedBy === "model" ? "an arbiter that a model decides" : undefined;
    case "replyInterpreter":
      return part.decidedBy === "model" ? "a reply interpreter that a model decides" : undefined;
    case "guardrail":
      return part.refusal === "text" ? "a guardrail whose `refusal` is a text" : undefined;
    case "finish":
      return part.input ? undefined : "a finish without `input`";
    default:
      return undefined;
  }
}

/** Reports the hooks and the constructor's parameters of a class that the container never creates. */
export function checkUninstantiated(
  { checker, symbols, components, findings }: Source,
  { ref, declaration }: Decorated,
): void {
  const component = components.get(ref.id);
  const what = component && !component.broken && describeUninstantiated(component.part);
  const symbol = symbols.symbolOf(ref.id);
  // A handler or `deps` that has no effect is reported already, with the option that would give it one.
  if (
    !what ||
    !symbol ||
    findings.all.some(({ owner, code }) => owner === ref.id && code === "option.no-effect")
  ) {
    return;
  }

  const report = ({ valueDeclaration }: ts.Symbol, consequence: string, fix: string): void => {
    const name = ts.getNameOfDeclaration(valueDeclaration);
    const isOwn = name && ts.findAncestor(name, ts.isClassLike) === declaration;
    const span = isOwn ? spanOfNode(name) : nameSpanOf(declaration);
    const message = `${ref.name} is ${what}, so it is never created, and ${consequence}.`;
    findings.reporterFor(ref.id)("option.no-effect", span, message, { fix });
  };
  const parameter = checker.getTypeOfSymbol(symbol).getConstructSignatures()[0]?.parameters[0];
  if (parameter) {
    report(
      parameter,
      `its constructor gets no \`${parameter.name}\``,
      "Remove the constructor. Use services from a tool or an action.",
    );
  }
  const instance = checker.getDeclaredTypeOfSymbol(symbol);
  for (const hook of HOOKS.flatMap((name) => instance.getProperty(name) ?? [])) {
    report(
      hook,
      `its \`${hook.name}\` is never called`,
      "Move the hook to the workflow's class, or to a service in `providers`.",
    );
  }
}
