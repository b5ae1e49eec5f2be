export type PathSegment = string | number;

const MAX_KEY_LENGTH = 60;
const MAX_CHOICES = 20;

/** `lines[2].quantity`, or `labels["two words"]`. */
export function formatPath(segments: readonly PathSegment[]): string {
  let path = "";
  for (const segment of segments) {
    if (typeof segment === "number") {
      path += `[${segment}]`;
      continue;
    }
    const key = segment.length > MAX_KEY_LENGTH ? `${segment.slice(0, MAX_KEY_LENGTH)}…` : segment;
    if (/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) path += path === "" ? key : `.${key}`;
    else path += `[${JSON.stringify(key)}]`;
  }
  return path;
}

/** Completes "must be …" for a `@OneOf` field. */
export function choicesText(values: readonly (string | number)[]): string {
  const shown = values.slice(0, MAX_CHOICES).map((value) => JSON.stringify(value));
  if (values.length === 1) return shown.join("");
  const rest = values.length > MAX_CHOICES ? ` and ${values.length - MAX_CHOICES} more` : "";
  return `one of ${shown.join(", ")}${rest}`;
}
