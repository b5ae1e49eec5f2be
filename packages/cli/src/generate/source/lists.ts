import { known } from "@agboss/core";
import { Node, SyntaxKind } from "ts-morph";
import {
  commentsAfter,
  commentsBefore,
  endOfLineAfter,
  type Extent,
  extentOf,
  isLineComment,
} from "./comments.js";
import type { EditedFile } from "./edited-file.js";
import { LINE_WIDTH } from "./style.js";

const CLOSERS = [SyntaxKind.CloseParenToken, SyntaxKind.CloseBracketToken, SyntaxKind.CloseBraceToken];

/** The parts of an array, an object, a call's arguments or an import's names. */
function partsOf(owner: Node): { open: Node; elements: Node[]; close: Node; endsInComma: boolean } {
  const [open, list, close] = owner.getChildren().slice(-3);
  if (!open || !list || !close || !CLOSERS.includes(close.getKind())) {
    throw new Error("Internal error in agboss: not a list.");
  }
  const children = list.getChildren().filter((child) => !Node.isCommentNode(child));
  const elements = children.filter((child) => !child.isKind(SyntaxKind.CommaToken));
  return { open, elements, close, endsInComma: children.at(-1) !== elements.at(-1) };
}

/** Adds items to a list, at its end or at an index, laid out as the others are. */
export function addToList(file: EditedFile, owner: Node, items: readonly string[], index = Infinity): void {
  const { open, elements, close, endsInComma } = partsOf(owner);
  const last = elements.at(-1);
  const next = elements[index];
  const inline = items.join(", ");
  const lines = (newLine: string): string => items.map((item) => newLine + item).join(",");
  const comma = last && endsInComma ? known(last.getNextSibling(), "a comma") : undefined;
  const end = (comma ?? last ?? open).getEnd();
  const comments = commentsAfter(file, end);
  const afterComments = comments.at(-1)?.end ?? end;
  if (!last) {
    file.insert(open.getEnd(), open.isKind(SyntaxKind.OpenBraceToken) ? ` ${inline} ` : inline);
  } else if (next && file.beginsLine(extentOf(file, next).start)) {
    // Above the comments that lead the next element, which stay with it.
    file.insert(endOfLineAfter(file, next.getFullStart()), `${lines(file.newLine(next.getStart()))},`);
  } else if (!next && (file.beginsLine(extentOf(file, last).start) || comments.some(isLineComment))) {
    const deeper = Number(file.lineStart(last.getStart()) <= open.getStart());
    if (!comma) file.insert(last.getEnd(), ",");
    file.insert(afterComments, lines(file.newLine(last.getStart(), deeper)) + (comma ? "," : ""));
  } else if (outgrowsLine(file, open, close, inline)) {
    const texts = elements.map((element) => element.getText()).toSpliced(index, 0, ...items);
    const at = open.getStart();
    file.replace(
      open.getEnd(),
      close.getStart(),
      texts.map((text) => `${file.newLine(at, 1)}${text},`).join("") + file.newLine(at),
    );
  } else if (next) {
    file.insert(extentOf(file, next).start, `${inline}, `);
  } else {
    file.insert(afterComments, comma ? ` ${inline},` : `, ${inline}`);
  }
}

/** Whether a list on one line, without a comment to misplace, would make that line too long. */
function outgrowsLine(file: EditedFile, open: Node, close: Node, added: string): boolean {
  const at = open.getStart();
  const isPlain = !/\n|\/\*/.test(file.text.slice(at, close.getStart()));
  return isPlain && file.lineEnd(at) - file.lineStart(at) + added.length + ", ".length > LINE_WIDTH;
}

/** Takes one of several elements out of its list. Comments stay, unless they are within the extent. */
export function removeFromList(
  file: EditedFile,
  element: Node,
  { start, end }: Extent = { start: element.getStart(), end: element.getEnd() },
): void {
  const [before, after] = [element.getPreviousSibling(), element.getNextSibling()];
  const comma = after?.isKind(SyntaxKind.CommaToken) ? after : before;
  const closesUp = before && !commentsBefore(file, element).some(isLineComment);
  const spaceBefore = /\s*$/.exec(file.text.slice(0, start))?.[0].length ?? 0;
  const spaceAfter = before || !comma ? 0 : (/^\s*/.exec(file.text.slice(comma.getEnd()))?.[0].length ?? 0);
  file.replace(closesUp ? start - spaceBefore : start, end, "");
  if (comma) file.replace(comma.getStart(), comma.getEnd() + spaceAfter, "");
}
