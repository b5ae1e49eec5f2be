import { createInterface } from "node:readline";
import { stderr } from "./output.js";
import { printableLine } from "./printable.js";

/** Reads standard input by lines. Those that arrive early, as a pipe's do, wait for their turn. */
export class Prompter {
  private readonly isEditing = process.stdin.isTTY && process.stderr.isTTY;
  private readonly reader = createInterface({
    input: process.stdin,
    output: this.isEditing ? process.stderr : undefined,
    crlfDelay: Infinity,
  });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private isClosed = false;

  constructor() {
    this.reader.on("close", () => (this.isClosed = true));
    // While lines are edited, the terminal sends Ctrl-C as a key.
    this.reader.on("SIGINT", () => {
      stderr.line();
      process.emit("SIGINT", "SIGINT");
    });
  }

  /** The next line that is not blank, trimmed, or nothing at the end of the input. */
  async ask(question = ""): Promise<string | undefined> {
    if (question && !this.isEditing) stderr.line(printableLine(question));
    for (;;) {
      if (this.isEditing && !this.isClosed) {
        this.reader.setPrompt(`${printableLine(question) || ">"} `);
        this.reader.prompt(true);
      }
      const next = await this.lines.next();
      if (next.done && this.isEditing) stderr.line();
      if (next.done) return undefined;
      if (next.value.trim() !== "") return next.value.trim();
    }
  }
}
