import type { ToolCall } from "../chat-model.js";
import { completed } from "../http/tool-calls.js";
import { type Fields, fieldsOf, parseJson, textOf } from "../http/wire.js";

interface Piece {
  readonly index: number | undefined;
  id: string;
  name: string;
  arguments: string;
  extra: Fields | undefined;
}

/** Joins the fragments of tool calls, which may interleave, and may lack an index or an id. */
export class ToolCallAssembly {
  readonly #calls: Piece[] = [];

  add(fragment: Fields): void {
    const piece = pieceOf(fragment);
    const call = this.#continuedBy(piece);
    if (call === undefined) {
      this.#calls.push(piece);
      return;
    }
    call.id ||= piece.id;
    call.name ||= piece.name;
    call.arguments += piece.arguments;
    if (piece.extra) call.extra = { ...call.extra, ...piece.extra };
  }

  /** Adds a call of a reply that was not streamed. */
  addWhole(call: Fields): void {
    this.#calls.push(pieceOf(call));
  }

  /** What a server wants back with a call is kept under `origin`. */
  calls(origin: string): ToolCall[] {
    return completed(
      this.#calls
        .toSorted((a, b) => (a.index === undefined || b.index === undefined ? 0 : a.index - b.index))
        .map(({ id, name, arguments: written, extra }) => ({
          id,
          name,
          arguments: written,
          ...(extra && { opaque: { [origin]: { extra_content: extra } } }),
        })),
    );
  }

  #continuedBy(piece: Piece): Piece | undefined {
    const { index, id, name } = piece;
    const candidates = index === undefined ? this.#calls : this.#calls.filter((call) => call.index === index);
    const call = candidates.findLast((other) => id !== "" && other.id === id) ?? candidates.at(-1);
    if (call === undefined || name === "" || call.name === "") return call;

    // A second name: some servers repeat it in each fragment, and some give every call the same index.
    if (id !== "" && call.id !== "" && id !== call.id) return undefined;
    if (name !== call.name) return undefined;
    const anonymous = index === undefined && id === "";
    const startsOver = anonymous || piece.arguments.trimStart().startsWith("{");
    return startsOver && parseJson(call.arguments) !== undefined ? undefined : call;
  }
}

function pieceOf(fragment: Fields): Piece {
  const called = fieldsOf(fragment.function);
  const written = called?.arguments ?? "";
  return {
    index: typeof fragment.index === "number" ? fragment.index : undefined,
    id: textOf(fragment.id),
    name: textOf(called?.name),
    arguments: typeof written === "string" ? written : JSON.stringify(written),
    extra: fieldsOf(fragment.extra_content),
  };
}
