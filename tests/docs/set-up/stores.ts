interface Database {
  drop(): Promise<void>;
}

export declare function createEmptyDatabase(): Promise<Database>;
export declare const MyCheckpointSaver: new (database: Database, lease: unknown) => BaseCheckpointSaver;
export declare const MyExecutionRepository: new (database: Database) => ExecutionRecordRepository;
export declare const MyPauseRepository: new (database: Database) => PausedExecutionRepository;
export declare const MyLedgerRepository: new (database: Database) => CostLedgerRepository;
