/** Many keys are identifiers too, but hold a longer run of letters and digits than any name does. */
export function isVariableName(text: unknown): text is string {
  if (typeof text !== "string" || !/^[A-Za-z_]\w*$/.test(text)) return false;
  return text.split("_").every((word) => word.length < (/\d/.test(word) ? 20 : 32));
}
