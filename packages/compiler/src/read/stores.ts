import { builtInId, type Provided } from "@agboss/core";
import ts from "typescript";
import type { Span } from "../model/span.js";
import { isCall, type Value } from "../model/value.js";
import type { Source } from "./source.js";

const STORE_FUNCTIONS = ["provideSqlite", "providePostgres"];
const ANY_STORE = "StoreProvider";

/** A store's settings are its own affair, so an expression that is computed is known by its type alone. */
export function storeProvider(item: Value, source: Source): Provided | undefined {
  const isComputed = item.kind === "unknown" && isStoreAt(item.span, source);
  const name = isComputed ? ANY_STORE : STORE_FUNCTIONS.find((one) => isCall(item, one));
  return name === undefined ? undefined : { id: builtInId(name), name, as: "store" };
}

function isStoreAt({ file, start, end }: Span, { checker, symbols }: Source): boolean {
  const find = (node: ts.Node): ts.Node | undefined =>
    node.pos <= start && end <= node.end ? (node.forEachChild(find) ?? node) : undefined;
  const node = symbols.program.getSourceFile(file)?.forEachChild(find);
  // The evaluator gives up on a call at the argument that it cannot spread.
  const expression = node && ts.isSpreadElement(node) ? node.parent : node;
  const type = expression && checker.getTypeAtLocation(expression).getSymbol();
  return !!type && symbols.apiName(type) === ANY_STORE;
}
