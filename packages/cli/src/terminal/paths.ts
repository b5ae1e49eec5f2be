import { relative, resolve, sep } from "node:path";

/** A path as it is shown: from the working directory, with forward slashes. */
export function shownPath(...segments: string[]): string {
  return (
    relative(process.cwd(), resolve(...segments))
      .split(sep)
      .join("/") || "."
  );
}
