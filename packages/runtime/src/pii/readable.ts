/** An escape of JSON at any depth, or a character that only changes how a value looks. */
const DISGUISE =
  /\\+(?:u([\da-fA-F]{4})|([nrtbf"/]))?|[\u00a0\u00ad\u2007\u200b-\u2015\u202f\u2060\ufeff\uff01-\uff5e]/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

/** A text as detectors read it, and the way back to its own offsets. */
export class Readable {
  readonly text: string;
  /** Where each character begins in the source. Absent if nothing differs. */
  private readonly offsets: Uint32Array | undefined;

  constructor(source: string) {
    let offsets: Uint32Array | undefined;
    let [read, written] = [0, 0];
    const copyUpTo = (end: number): void => {
      while (offsets && read < end) offsets[written++] = read++;
    };
    this.text = source.replace(
      DISGUISE,
      (found, code: string | undefined, letter: string | undefined, at: number) => {
        offsets ??= new Uint32Array(source.length + 1);
        copyUpTo(at);
        const plain =
          letter === undefined
            ? plainOf(code === undefined ? found.charAt(0) : String.fromCharCode(parseInt(code, 16)))
            : (ESCAPES[letter] ?? letter);
        if (plain !== "") offsets[written++] = at;
        read = at + found.length;
        return plain;
      },
    );
    copyUpTo(source.length + 1);
    this.offsets = offsets;
  }

  sourceOffset(index: number): number {
    return this.offsets?.[index] ?? index;
  }
}

function plainOf(character: string): string {
  if (/[\u00ad\u200b-\u200f\u2060\ufeff]/.test(character)) return "";
  if (/[\u2010-\u2015]/.test(character)) return "-";
  return /[\u00a0\u2007\u202f\uff01-\uff5e]/.test(character) ? character.normalize("NFKC") : character;
}
