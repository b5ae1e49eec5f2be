import { type Duration, seconds } from "../../units/units.js";
import type { Store } from "../store.js";
import { MemoryCheckpointSaver } from "./checkpoints.js";
import { MemoryExecutionRecordRepository } from "./executions.js";
import { MemoryCostLedgerRepository } from "./ledger.js";
import { MemoryPausedExecutionRepository } from "./pauses.js";
import { Tables } from "./tables.js";

/** The default store. It answers at once, without a promise, and forgets the oldest of what has ended. */
export class MemoryStore implements Store {
  private readonly tables = new Tables();
  readonly checkpoints: MemoryCheckpointSaver;
  readonly executions = new MemoryExecutionRecordRepository(this.tables);
  readonly pauses = new MemoryPausedExecutionRepository(this.tables);
  readonly ledger = new MemoryCostLedgerRepository();

  constructor(lease: Duration = seconds(30)) {
    this.checkpoints = new MemoryCheckpointSaver(this.tables, lease);
  }

  close(): void {
    // It holds no resource, and a test's next app may open it again.
  }
}
