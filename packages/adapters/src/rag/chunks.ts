/** In UTF-16 code units. */
const CHUNK_SIZE = 800;
/** Of each heading above a chunk, this much helps to find it. */
const LONGEST_HEADING = 200;

const HEADING = /^ {0,3}(#{1,6})[ \t]/;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
/** Where a long block is cut, best first: after a line, a sentence or a word. */
const BREAKS = [/\n/g, /[.!?]\s|[。！？]/g, /\s/g];

export interface Chunk {
  readonly text: string;
  /** The headings that it stands under, outermost first. */
  readonly headings: readonly string[];
}

/** A paragraph, a fenced block or a heading. */
interface Block {
  readonly text: string;
  /** A heading's. */
  readonly level?: number | undefined;
}

/** A chunk holds whole blocks of one section where they fit. A heading stays with what follows it. */
export function* chunksOf(document: string): Generator<Chunk> {
  let trail: { level: number; text: string }[] = [];
  let text = "";
  let hasBody = false;
  const chunk = (piece: string): Chunk => ({ text: piece, headings: trail.map((heading) => heading.text) });

  for (const block of blocksOf(document)) {
    const { level } = block;
    if (hasBody && (level !== undefined || text.length + 2 + block.text.length > CHUNK_SIZE)) {
      yield chunk(text);
      text = "";
    }
    if (level !== undefined) {
      const above = trail.filter((heading) => heading.level < level);
      trail = [...above, { level, text: block.text.slice(0, LONGEST_HEADING) }];
    }
    text = text === "" ? block.text : `${text}\n\n${block.text}`;
    hasBody = level === undefined;
    while (text.length > CHUNK_SIZE) {
      const end = cutOf(text);
      const piece = text.slice(0, end).trimEnd();
      if (piece !== "") yield chunk(piece);
      text = text.slice(end);
    }
  }
  if (text !== "") yield chunk(text);
}

function* blocksOf(document: string): Generator<Block> {
  let lines: string[] = [];
  let fence: string | undefined;
  function* flush(): Generator<Block> {
    if (lines.length > 0) yield { text: lines.join("\n").trimEnd() };
    lines = [];
  }

  for (const line of document.split("\n")) {
    if (fence !== undefined) {
      lines.push(line);
      if (!line.trim().startsWith(fence) || /[^`~]/.test(line.trim())) continue;
      fence = undefined;
      yield* flush();
      continue;
    }
    fence = FENCE.exec(line.slice(0, CHUNK_SIZE))?.[1];
    const level = HEADING.exec(line)?.[1]?.length;
    const isBlank = line.trim() === "";
    if (isBlank || fence !== undefined || level !== undefined) yield* flush();
    if (level !== undefined) yield { text: line.trim(), level };
    else if (!isBlank) lines.push(line.trimEnd());
  }
  yield* flush();
}

let graphemes: Intl.Segmenter | undefined;

/** Where the first chunk of a text that is too long ends. */
function cutOf(text: string): number {
  const room = text.slice(0, CHUNK_SIZE);
  const breaks = BREAKS.map((pattern) => {
    const last = [...room.matchAll(pattern)].at(-1);
    return last ? last.index + last[0].length : 0;
  });
  const wanted = breaks.find((at) => at > CHUNK_SIZE / 2) ?? CHUNK_SIZE;
  graphemes ??= new Intl.Segmenter();
  const start = graphemes.segment(text.slice(0, CHUNK_SIZE + 2)).containing(wanted)?.index ?? 0;
  if (start > 0) return start;
  // One character with more marks than a chunk holds is cut between code points.
  return (text.codePointAt(CHUNK_SIZE - 1) ?? 0) > 0xffff ? CHUNK_SIZE - 1 : CHUNK_SIZE;
}
