import type { RunEvent } from "@agboss/runtime";

interface Piece {
  readonly call: string;
  readonly text: string;
}

/**
 * A run's text as one string, the same however it was cut into tokens: its agents in the order in which they began, with
 * a blank line between model calls. An agent's text is held back while an earlier one is at work.
 */
export class Transcript {
  /** How many characters it has given. */
  length = 0;
  private readonly agents = new Map<string, { held: Piece[]; isOver: boolean }>();
  /** The call that it last gave text of, and the length before that. */
  private latest: { readonly call: string; readonly start: number } | undefined;

  /** `length` falls if the event takes back text that was given. */
  take(event: RunEvent): void {
    if (!("step" in event)) return;
    if (event.type === "step-started" && event.kind === "agent") {
      this.agents.set(event.step, { held: [], isOver: false });
    }
    const agent = this.agents.get(event.step);
    if (!agent) return;
    if (event.type === "token" && event.text !== "") agent.held.push({ call: event.call, text: event.text });
    if (["step-finished", "step-failed", "step-aborted"].includes(event.type)) agent.isOver = true;
    if (event.type !== "tokens-voided") return;
    agent.held = agent.held.filter(({ call }) => call !== event.call);
    if (this.latest?.call !== event.call) return;
    this.length = this.latest.start;
    this.latest = undefined;
  }

  /** The text that is due. Each piece ends at `length`. */
  *due(): Generator<string> {
    for (const [step, agent] of this.agents) {
      for (const { call, text } of agent.held.splice(0)) {
        const isFirst = this.latest?.call !== call;
        if (isFirst) this.latest = { call, start: this.length };
        const piece = isFirst && this.length > 0 ? `\n\n${text}` : text;
        this.length += piece.length;
        yield piece;
      }
      if (!agent.isOver) return;
      this.agents.delete(step);
    }
  }
}
