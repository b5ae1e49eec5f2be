import type { VNode } from "preact";

const TOKEN = /("(?:[^"\\]|\\.)*":?|\b(?:true|false|null)\b|-?\d[\d.e+-]*)/;
/** Beyond this many characters, colour costs more than it gives. */
const MOST_COLOURED = 20_000;

export function Json({ value }: { value: unknown }): VNode {
  const text = value === undefined ? "" : JSON.stringify(value, undefined, 2);
  const pieces = text.length > MOST_COLOURED ? [text] : text.split(TOKEN);
  return (
    <pre class="code">
      {pieces.map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <span key={index} class={classOf(piece)}>
            {piece}
          </span>
        ),
      )}
    </pre>
  );
}

function classOf(token: string): string {
  if (token === '"***"') return "token-masked";
  if (!token.startsWith('"')) return "token-literal";
  return token.endsWith(":") ? "token-key" : "token-text";
}
