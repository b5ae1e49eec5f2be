import { EventEmitter, once } from "node:events";
import type { ProjectState } from "@agboss/studio";

/** How the project stands, for any number of readers. One who is slow skips to the latest. */
export class LiveState {
  current: ProjectState;
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(name: string) {
    this.current = { name, isBuilding: true, problems: [], app: { status: "down", generation: 0 } };
  }

  update(change: Partial<ProjectState>): void {
    this.current = { ...this.current, ...change };
    this.changes.emit("change");
  }

  async *follow(signal: AbortSignal): AsyncGenerator<ProjectState> {
    for (;;) {
      const sent = this.current;
      yield sent;
      if (sent === this.current) await once(this.changes, "change", { signal });
    }
  }
}
