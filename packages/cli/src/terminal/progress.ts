import { stderr } from "./output.js";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001B[2K";

/** On stderr: a bar that is drawn over on a terminal, and elsewhere a line for each tenth of the work. */
export class Progress {
  private readonly isBar = process.stderr.isTTY && process.env.TERM !== "dumb";
  private step: number | undefined;
  private hasEnded = false;

  constructor(private readonly label: string) {}

  readonly show = ({ done, total }: { readonly done: number; readonly total: number }): void => {
    const share = total > 0 ? Math.min(1, Math.max(0, done / total || 0)) : 1;
    const step = Math.floor(share * (this.isBar ? 200 : 10));
    if (this.hasEnded || step === this.step) return;
    this.step = step;
    if (!this.isBar) {
      stderr.line(`${this.label}: ${done}/${total}`);
      return;
    }
    const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    // A line that wraps could not be drawn over.
    stderr.write(
      CLEAR_LINE + `${bar} ${done}/${total} ${this.label}`.slice(0, (process.stderr.columns || 80) - 1),
    );
  };

  end(): void {
    if (this.isBar && this.step !== undefined) stderr.write(CLEAR_LINE);
    this.hasEnded = true;
  }
}
