import type { Duration, Store } from "@agboss/runtime";
import type { Database } from "./database.js";
import { SqlCheckpointSaver } from "./repositories/checkpoints.js";
import { SqlExecutionRecordRepository } from "./repositories/executions.js";
import { SqlCostLedgerRepository } from "./repositories/ledger.js";
import { SqlPausedExecutionRepository } from "./repositories/pauses.js";

export function storeOn(database: Database, lease: Duration): Store {
  return {
    checkpoints: new SqlCheckpointSaver(database, lease),
    executions: new SqlExecutionRecordRepository(database),
    pauses: new SqlPausedExecutionRepository(database),
    ledger: new SqlCostLedgerRepository(database),
    close: () => database.close(),
  };
}
