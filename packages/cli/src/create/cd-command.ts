import { shellWord } from "../terminal/shell.js";

/** The command that enters a folder, for pasting into this platform's shell. */
export function cdCommand(folder: string): string {
  return `cd ${shellWord(folder.replace(/^(?=[-+])/, "./"))}`;
}
