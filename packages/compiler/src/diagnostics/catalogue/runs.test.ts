import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { commandCodes } from "./commands.js";
import { selectionCodes } from "./environments.js";
import { entryOf } from "./index.js";
import { mcpCallCodes } from "./mcp.js";
import { runCodes } from "./runs.js";
import { storeCodes } from "./stores.js";
import { testCodes } from "./testing.js";

/** Whether a string stands where a code does: in an error's arguments, or as the value of something named `code`. */
function isCode({ text, parent }: ts.StringLiteral): boolean {
  let holder = parent;
  while (ts.isConditionalExpression(holder) || ts.isBinaryExpression(holder)) holder = holder.parent;
  const isDotted = /^[a-z]+(\.[a-z-]+)+$/.test(text);
  if (ts.isNewExpression(holder)) return isDotted && holder.expression.getText().endsWith("Error");
  if (ts.isCallExpression(holder)) return isDotted && holder.expression.getText() === "super";
  return (
    ts.getNameOfDeclaration(holder as ts.Declaration)?.getText() === "code" &&
    (isDotted || ts.isParameter(holder))
  );
}

function codesThrownIn(path: string): string[] {
  const folder = fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
  const codes = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteral(node) && isCode(node)) codes.add(node.text);
    ts.forEachChild(node, visit);
  };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/(?<!\.test)\.ts$/.test(file)) continue;
    visit(ts.createSourceFile(file, readFileSync(join(folder, file), "utf8"), ts.ScriptTarget.Latest, true));
  }
  return [...codes];
}

describe.each([
  ["runtime", runCodes],
  ["runtime", selectionCodes],
  ["adapters", { entries: { ...storeCodes.entries, ...mcpCallCodes.entries } }],
  ["cli", commandCodes],
  ["testing", testCodes],
])("the codes of the %s", (name, { entries }) => {
  // The testing kit reads recordings through the runtime.
  const folders = [`${name}/src`, ...(name === "testing" ? ["runtime/src/recordings"] : [])];
  const thrown = folders.flatMap(codesThrownIn);

  it("all have an entry", () => {
    expect(thrown.filter((code) => !entryOf(code))).toEqual([]);
  });

  it("are all that their section lists", () => {
    expect(Object.keys(entries).filter((code) => !thrown.includes(code))).toEqual([]);
  });
});
