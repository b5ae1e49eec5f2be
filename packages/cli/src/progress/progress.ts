import type { RunEvent, Spend } from "@agboss/runtime";
import { dollars } from "../session/print-run.js";
import { stderr } from "../terminal/output.js";
import { printable, printableLine } from "../terminal/printable.js";

const CLEAR_LINE = "\r\u001b[K";
/** A step that runs for an item. There may be thousands, so those are counted on one line. */
const ITEM = /:\d+(?=$|[/:~])/;

/** Whether someone is there to see a run move. A pipe or a log gets only the outcome. */
export function isWatched(): boolean {
  return process.stderr.isTTY && process.env.TERM !== "dumb";
}

/** Shows a run's steps, text and cost on the terminal as they come. */
export class Progress {
  /** The text of the last model call that was shown. */
  text = "";
  /** What the unfinished last line holds: a count, which is rewritten, or one model call's text. */
  private open: "count" | { readonly call: string } | undefined;
  /** The calls that began to speak while another had the line. Half a text would mislead, so none of theirs is shown. */
  private readonly muted = new Set<string>();
  private readonly items = { started: 0, ended: 0 };
  private usd: number;
  private unknownCosts: number;

  /** A resumed run has spent something already. */
  constructor(before?: Spend) {
    this.usd = before?.totalUsd ?? 0;
    this.unknownCosts = before?.callsWithUnknownCost ?? 0;
  }

  show(event: RunEvent): void {
    if (event.type === "model-called") {
      this.usd += event.costUsd ?? 0;
      this.unknownCosts += Number(event.costUsd === undefined);
      this.end();
    } else if ("step" in event && ITEM.test(event.step) && event.type !== "step-failed") {
      this.count(event);
    } else if (event.type === "token") {
      this.speak(event.call, event.text);
    } else {
      if (event.type === "step-failed" && ITEM.test(event.step)) this.items.ended++;
      const isShown = event.type !== "tokens-voided" || !this.muted.has(event.call);
      const line = isShown ? this.lineFor(event) : undefined;
      if (line !== undefined) this.note(line);
    }
  }

  /** Leaves the cursor at the start of a line. */
  end(): void {
    if (this.open) stderr.write(this.open === "count" ? CLEAR_LINE : "\n");
    this.open = undefined;
  }

  private lineFor(event: RunEvent): string | undefined {
    switch (event.type) {
      case "step-started":
        return `${event.isUndo ? "undo" : "→"} ${event.step}${this.cost}`;
      case "step-failed":
        return `✗ ${event.step} [${event.error.code}]`;
      case "tool-started":
        return `  ${event.tool}…${this.cost}`;
      case "tool-finished":
        return event.error === undefined
          ? undefined
          : `  ${event.tool} failed: ${event.error.split("\n", 1).join("").slice(0, 200)}`;
      case "tokens-voided":
        this.text = "";
        return "  (that text was discarded)";
      case "result":
        return this.cost === "" ? undefined : `${event.result.status}${this.cost}`;
      default:
        return undefined;
    }
  }

  private get cost(): string {
    const known = this.usd > 0 ? dollars(this.usd) : "";
    const unknown = this.unknownCosts > 0 ? `${known && " and "}unknown cost` : "";
    return known || unknown ? `  (${known}${unknown} so far)` : "";
  }

  private note(line: string): void {
    this.end();
    stderr.line(stderr.colours.dim(printableLine(line)));
  }

  private speak(call: string, text: string): void {
    const holder = typeof this.open === "object" ? this.open.call : undefined;
    if (holder !== undefined && holder !== call) this.muted.add(call);
    if (this.muted.has(call)) return;
    if (holder === undefined) {
      this.end();
      this.text = "";
    }
    this.open = { call };
    this.text += text;
    stderr.write(printable(text));
  }

  private count({ type, node }: Extract<RunEvent, { step: string }>): void {
    const { items } = this;
    if (type === "step-started") items.started++;
    else if (type === "step-finished" || type === "step-aborted") items.ended++;
    else return;
    this.end();
    const line = `→ ${node}: ${items.ended} of ${items.started} steps done${this.cost}`;
    stderr.write(stderr.colours.dim(printableLine(line).slice(0, (process.stderr.columns || 80) - 1)));
    this.open = "count";
  }
}
