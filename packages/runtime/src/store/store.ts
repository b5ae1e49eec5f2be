import type { Awaitable } from "../authoring/handlers.js";
import type {
  BaseCheckpointSaver,
  CostLedgerRepository,
  ExecutionRecordRepository,
  PausedExecutionRepository,
} from "./contracts.js";

/** One implementation of each of the store's contracts. */
export interface Repositories {
  readonly checkpoints: BaseCheckpointSaver;
  readonly executions: ExecutionRecordRepository;
  readonly pauses: PausedExecutionRepository;
  readonly ledger: CostLedgerRepository;
}

export interface Store extends Repositories {
  /** Waits for the writes in flight, and releases the connections. */
  close(): Awaitable<void>;
}

/** What `provideSqlite` and its kin return. Each app opens the store before it creates a component, and closes it last. */
export class StoreProvider {
  // A private member keeps a look-alike from passing the type checker.
  declare private readonly nominal: never;

  constructor(readonly open: () => Awaitable<Store>) {}
}
