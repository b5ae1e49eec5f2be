/** What a live run offers its readers beyond its journal: the text of model calls so far, and word of any news. */
export class Feed {
  /** Once someone reads, a call's pieces outlast the call, so that a reader who is a little behind gets them one by one. */
  isRead = false;
  /** Grows with every news. */
  version = 0;
  private calls: Map<string, string[]> | undefined;
  private listeners: Set<() => void> | undefined;

  /** The pieces of the call's current attempt. Another attempt has another list. */
  piecesOf(key: string): readonly string[] | undefined {
    return this.calls?.get(key);
  }

  addText(key: string, text: string): void {
    if (text === "") return;
    const pieces = this.calls?.get(key);
    if (pieces) pieces.push(text);
    else (this.calls ??= new Map()).set(key, [text]);
    this.notify();
  }

  voidText(key: string): void {
    if (!this.calls?.has(key)) return;
    this.calls.set(key, []);
    this.notify();
  }

  endCall(key: string): void {
    if (!this.isRead) this.calls?.delete(key);
  }

  /** Calls back at every news, until the function returned is called. */
  listen(listener: () => void): () => void {
    (this.listeners ??= new Set()).add(listener);
    return () => void this.listeners?.delete(listener);
  }

  notify(): void {
    this.version++;
    if (this.listeners) for (const listener of this.listeners) listener();
  }
}
