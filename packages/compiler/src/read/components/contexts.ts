import { type ApplicationPart, nameIn } from "@agboss/core";
import { CONTEXT_BASES, contextLevelOf } from "../../model/built-ins.js";
import type { ValueOf } from "../../model/value.js";
import type { ClassReader } from "../class-reader.js";

export const CONTEXT_OPTIONS = ["tenantContext", "executionContext", "restoreContext"];

/** Reads what an application says of its contexts. */
export function readContexts(
  reader: ClassReader,
): Pick<ApplicationPart, "tenantContext" | "executionContext"> {
  const tenant = readSubclass(reader, "tenant");
  const execution = readSubclass(reader, "execution");
  if (execution && !reader.structure.failed) checkNarrowedTenant(reader, execution, tenant);
  checkRestore(reader);
  return {
    ...(tenant && { tenantContext: tenant.ref.id }),
    ...(execution && { executionContext: execution.ref.id }),
  };
}

function readSubclass(
  { options, structure, context }: ClassReader,
  level: "tenant" | "execution",
): ValueOf<"class"> | undefined {
  const what = `\`${level}Context\``;
  const option = options.get(`${level}Context`);
  const value = option && structure.class(option, what);
  if (!value) return undefined;
  const { ref, span } = value;
  const base = nameIn(CONTEXT_BASES[level]);
  if (contextLevelOf(ref) !== level || (context.acquaintance(ref)?.kind ?? "dto") !== "dto") {
    const message = `${what} names a subclass of ${base} without a class decorator, and ${ref.name} is not one.`;
    return structure.report("component.wrong-kind", span, message, {
      fix: `Name a class that extends ${base} and has only field decorators, or leave the option out.`,
    });
  }
  return context.dtos.readContext(ref, span, structure.report) && value;
}

/** `declare readonly tenant: X` is true only where the tenant is an X. */
function checkNarrowedTenant(
  { context, report, className }: ClassReader,
  execution: ValueOf<"class">,
  tenant: ValueOf<"class"> | undefined,
): void {
  const { checker, symbols } = context;
  const symbol = symbols.symbolOf(execution.ref.id);
  const property = symbol && checker.getDeclaredTypeOfSymbol(symbol).getProperty("tenant");
  const type = property && checker.getTypeOfSymbol(property).getSymbol();
  const promised = type && symbols.isClass(type) ? symbols.classRef(type) : undefined;
  if (!promised || contextLevelOf(promised) !== "tenant") return;
  if (tenant && [tenant.ref.id, ...tenant.ref.ancestors].includes(promised.id)) return;
  report(
    "context.not-declared",
    execution.span,
    `The \`tenant\` of ${execution.ref.name} has the type ${promised.name}, which ${className} does not declare.`,
    { fix: `Write \`tenantContext: ${promised.name}\` in its options.` },
  );
}

function checkRestore(reader: ClassReader): void {
  const { options, expect, className } = reader;
  const value = options.get("restoreContext");
  if (value && value.kind !== "unknown") {
    expect.wrong(value, "`restoreContext`", "a function");
  } else if (value && reader.method("restoreContext")) {
    const message = `${className} has \`restoreContext\` both as an option and as a method.`;
    reader.report("option.no-effect", options.keySpan("restoreContext"), message, {
      fix: "Keep one of the two.",
    });
  }
}
