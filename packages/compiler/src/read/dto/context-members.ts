import { nameIn } from "@agboss/core";
import ts from "typescript";
import { CONTEXT_BASES, type ContextLevel } from "../../model/built-ins.js";
import type { Expect } from "../../model/expect.js";
import type { Source } from "../source.js";
import { spanOfNode } from "../symbols.js";
import type { ReadField } from "./field.js";
import { fieldDecoratorsOn } from "./members.js";

/** The members that a subclass adds to one of agboss's contexts. Reports those that would hide the base's. */
export function addedMembersOf(
  declaration: ts.ClassLikeDeclaration,
  level: ContextLevel,
  source: Source,
  expect: Expect,
): ts.ClassElement[] {
  const symbol = source.symbols.symbolOf(CONTEXT_BASES[level]);
  const base = symbol && source.checker.getDeclaredTypeOfSymbol(symbol);
  const reserved = new Set(base?.getProperties().map(({ name }) => name));
  return declaration.members.filter((member) => {
    const flags = ts.getCombinedModifierFlags(member);
    const { name } = member;
    if (!name || !("text" in name) || !reserved.has(name.text) || flags & ts.ModifierFlags.Static) {
      return true;
    }
    const isTenant = name.text === "tenant";
    const narrows =
      isTenant && flags & ts.ModifierFlags.Ambient && fieldDecoratorsOn(member, source).length === 0;
    if (!narrows) {
      expect.report(
        "context.reserved-field",
        spanOfNode(name),
        `${nameIn(CONTEXT_BASES[level])} already has \`${name.text}\`, which this one would hide.`,
        isTenant
          ? { fix: "Rename it, or narrow its type with `declare readonly tenant: YourTenantContext`." }
          : {},
      );
    }
    return false;
  });
}

export function checkNoPrompt({ field, options, expect }: ReadField): void {
  if (field.prompt === undefined) return;
  expect.report(
    "context.prompt-unused",
    options.keySpan("prompt"),
    `No model fills in \`${field.name}\`, so none reads its \`prompt\`.`,
  );
}
