import { printableLine } from "../terminal/printable.js";

/** The command that enters a folder, for pasting into this platform's shell. */
export function cdCommand(folder: string): string {
  const path = printableLine(folder.replace(/^(?=[-+])/, "./"));
  if (/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(path)) return `cd ${path}`;
  return process.platform === "win32" ? `cd "${path}"` : `cd '${path.replaceAll("'", "'\\''")}'`;
}
