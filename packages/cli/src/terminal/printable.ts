/** What a terminal would obey instead of showing: controls but for tab and line feed, and reordering marks. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a user, a file or a model, with control characters written as JSON escapes. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, escaped);
}

/** `printable`, for a name or a path, which has to stay on its line. */
export function printableLine(text: string): string {
  return text.replace(UNPRINTABLE, escaped).replace(/[\t\n]/g, escaped);
}
