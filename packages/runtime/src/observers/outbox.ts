import type { Awaitable } from "../authoring/handlers.js";
import { isThenable } from "../engine/awaitable.js";
import type { Run } from "../engine/run.js";
import { maskForTelemetry } from "../pii/telemetry.js";
import type { Observers } from "./observers.js";

export type Fields = Readonly<Record<string, unknown>>;

const WHO = "The masking of an event";

/** One run's events, on their way out. Masking may take time, and they still leave in order. */
export class Outbox {
  /** Settles when the last event that had to wait has left. */
  private last: Promise<void> | undefined;

  constructor(
    private readonly observers: Observers,
    private readonly run: Pick<Run, "app" | "journal" | "memory">,
  ) {}

  /** `content` is whatever may hold a user's data. If it cannot be masked, the event goes without it. */
  post(content: (() => Fields) | undefined, deliver: (shown: Fields) => void): void {
    const shown = (content && this.observers.safely(WHO, () => this.masked(content()))) ?? {};
    if (!this.last && !isThenable(shown)) return deliver(shown);
    const sent = Promise.allSettled([shown, this.last]).then(([masking]) => {
      if (this.last === sent) this.last = undefined;
      deliver(masking.status === "fulfilled" ? masking.value : {});
    });
    this.last = sent;
    this.observers.track(WHO, sent);
  }

  private masked(content: Fields): Awaitable<Fields> {
    const keys = Object.keys(content).filter((key) => content[key] !== undefined);
    const values = keys.map((key) => maskForTelemetry(this.run, content[key]));
    const fields = (shown: unknown[]): Fields => Object.fromEntries(keys.map((key, at) => [key, shown[at]]));
    return values.some(isThenable) ? Promise.all(values).then(fields) : fields(values);
  }
}
