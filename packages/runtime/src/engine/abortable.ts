import { onAbort } from "../runs/signals.js";

/**
 * What an `AbortController` does, without its cost: one of those, with a listener, takes longer than all the rest of
 * a step. A real signal is made only if someone reads it.
 */
export class Abortable {
  isAborted = false;
  reason: unknown;
  private controller: AbortController | undefined;
  private followers: Abortable[] | undefined;
  private leader: Abortable | undefined;

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.isAborted) this.controller.abort(this.reason);
    return this.controller.signal;
  }

  /** The first reason stands. */
  abort(reason: unknown): void {
    if (!this.isAborted) this.reason = reason;
    this.isAborted = true;
    this.unfollow();
    this.controller?.abort(this.reason);
    for (const follower of this.followers?.splice(0) ?? []) follower.abort(this.reason);
  }

  throwIfAborted(): void {
    if (this.isAborted) throw this.reason;
  }

  /** Aborts when the leader does, until `unfollow`. */
  follow(leader: Abortable): this {
    this.leader = leader;
    if (leader.isAborted) this.abort(leader.reason);
    else if (leader.followers) leader.followers.push(this);
    else leader.followers = [this];
    return this;
  }

  /** The same for a real signal, until the function returned is called. */
  followSignal(signal: AbortSignal): () => void {
    if (signal.aborted) this.abort(signal.reason);
    return onAbort(signal, () => this.abort(signal.reason));
  }

  unfollow(): void {
    const followers = this.leader?.followers;
    this.leader = undefined;
    if (followers?.at(-1) === this) followers.pop();
    else if (followers?.includes(this)) followers.splice(followers.indexOf(this), 1);
  }
}
