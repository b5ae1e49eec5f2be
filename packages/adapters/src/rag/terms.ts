// SQLite's tokenizers know no script without spaces, and fold few accents. So text is made into terms here, and FTS5
// only splits those at spaces and stems the English ones.

const LONGEST_TERM = 64;
/** Of a longer query, the beginning and the end count. */
const MOST_QUERY_CHARACTERS = 8000;
const MOST_QUERY_TERMS = 128;

const UNSPACED_SCRIPTS = [
  "Han",
  "Hiragana",
  "Katakana",
  "Bopomofo",
  "Hangul",
  "Thai",
  "Lao",
  "Khmer",
  "Myanmar",
];
const UNSPACED = UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join("");
const RUN = new RegExp(`([${UNSPACED}]+)|[^${UNSPACED}]+`, "gu");
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const HAN = /\p{sc=Han}/u;

/** Accents, and the Hebrew and Arabic vowel signs, which writers may leave out. Other scripts spell with their marks. */
const OPTIONAL_MARK = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u0610-\u06ed]|\u0640/gu;
/** Letters that Unicode does not decompose, and the final sigma. */
const PLAIN: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d", ħ: "h", æ: "ae", œ: "oe", ς: "σ" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

function folded(text: string): string {
  return (
    text
      .replaceAll("\u200b", " ")
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      .normalize("NFKD")
      .replace(OPTIONAL_MARK, "")
      // By way of upper case, so that ß is ss and ı is i.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter)
      .normalize("NFC")
  );
}

/** Words, and what `split` makes of the characters of each run in a script without spaces. */
function termsOf(text: string, split: (characters: string[]) => string[]): string[] {
  return (folded(text).match(WORD) ?? []).flatMap((word) =>
    [...word.matchAll(RUN)].flatMap(([run, unspaced]) =>
      unspaced ? split(Array.from(run)) : [Array.from(run).slice(0, LONGEST_TERM).join("")],
    ),
  );
}

function pairsOf(characters: readonly string[]): string[] {
  return characters.slice(1).map((character, index) => `${characters[index] ?? ""}${character}`);
}

/** What a text is found by. */
export function indexedTerms(text: string): string {
  return termsOf(text, (characters) => [...characters, ...pairsOf(characters)]).join(" ");
}

/** An FTS5 query for any of the text's terms, or nothing if it has none. A term is quoted, and holds no quote. */
export function matchOf(query: string): string | undefined {
  const half = MOST_QUERY_CHARACTERS / 2;
  const text = query.length > 2 * half ? `${query.slice(0, half)} ${query.slice(-half)}` : query;
  const terms = [...new Set(termsOf(text, queryTerms))];
  terms.splice(MOST_QUERY_TERMS / 2, terms.length - MOST_QUERY_TERMS);
  return terms.map((term) => `"${term}"`).join(" OR ") || undefined;
}

/** One Han character in a sentence may be a word by itself. Two on their own are taken for one word. */
function queryTerms(characters: string[]): string[] {
  if (characters.length === 1) return characters;
  const han = characters.filter((character) => HAN.test(character));
  return [...pairsOf(characters), ...(characters.length === 2 && han.length === 2 ? [] : han)];
}
