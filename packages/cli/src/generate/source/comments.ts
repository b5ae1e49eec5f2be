import { type Node, ts } from "ts-morph";
import type { EditedFile } from "./edited-file.js";

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** The comments that begin on the line of an offset, straight after it. */
export function commentsAfter(file: EditedFile, at: number): ts.CommentRange[] {
  return ts.getTrailingCommentRanges(file.text, at) ?? [];
}

/** The comments between a node and the token before it. */
export function commentsBefore(file: EditedFile, node: Node): ts.CommentRange[] {
  const at = node.getFullStart();
  return [...commentsAfter(file, at), ...(ts.getLeadingCommentRanges(file.text, at) ?? [])];
}

export function isLineComment({ kind }: ts.CommentRange): boolean {
  return kind === ts.SyntaxKind.SingleLineCommentTrivia;
}

/** The end of the line that an offset is on, or of the one on which the comments after it end. */
export function endOfLineAfter(file: EditedFile, at: number): number {
  return file.lineEnd(commentsAfter(file, at).at(-1)?.end ?? at);
}

/** An element of a list, with the block comments that stand beside it. */
export function extentOf(file: EditedFile, element: Node): Extent {
  const line = file.lineStart(element.getStart());
  const before = commentsBefore(file, element).find(({ end }) => end > line);
  const after = commentsAfter(file, element.getEnd()).findLast((one) => !isLineComment(one));
  return { start: before?.pos ?? element.getStart(), end: after?.end ?? element.getEnd() };
}
