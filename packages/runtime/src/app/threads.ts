import { ThreadBusyError, ThreadOwnerError } from "../errors/app-errors.js";

/** Beyond this many, the thread that has been idle for longest is forgotten. */
const MAX_THREADS = 10_000;
/** Each side of a turn is remembered up to this many characters. */
const MAX_TURN_LENGTH = 32_000;

/** A finished run, as later runs of its thread read it. */
export interface RememberedTurn {
  readonly input: string;
  readonly output: string;
}

interface Thread {
  readonly owner: string | undefined;
  readonly turns: readonly RememberedTurn[];
}

/** An app's conversations, in memory. */
export class Threads {
  /** Least recently used first. */
  private readonly idle = new Map<string, Thread>();
  private readonly busy = new Map<string, Thread>();

  constructor(private readonly turnsKept: number) {}

  get remembers(): boolean {
    return this.turnsKept > 0;
  }

  /** Takes the thread for one run, and returns its earlier turns. A new thread belongs to the owner given. */
  claim(id: string, owner: string | undefined): readonly RememberedTurn[] {
    const thread = this.busy.get(id) ?? this.idle.get(id) ?? { owner, turns: [] };
    if (thread.owner !== undefined && thread.owner !== owner) throw new ThreadOwnerError(id);
    if (this.busy.has(id)) throw new ThreadBusyError(id);
    this.idle.delete(id);
    this.busy.set(id, thread);
    return thread.turns;
  }

  release(id: string, turn: RememberedTurn | undefined): void {
    const thread = this.busy.get(id);
    this.busy.delete(id);
    if (!thread) return;
    const turns = turn
      ? [...thread.turns, { input: clipped(turn.input), output: clipped(turn.output) }].slice(-this.turnsKept)
      : thread.turns;
    if (turns.length > 0 || thread.owner !== undefined) this.idle.set(id, { owner: thread.owner, turns });
    for (const oldest of this.idle.keys()) {
      if (this.idle.size <= MAX_THREADS) break;
      this.idle.delete(oldest);
    }
  }
}

function clipped(text: string): string {
  if (text.length <= MAX_TURN_LENGTH) return text;
  // Through a buffer: a slice would keep the whole string alive, and could end in half a character.
  return `${Buffer.from(text.slice(0, MAX_TURN_LENGTH)).toString()} [truncated]`;
}
