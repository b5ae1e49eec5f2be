import type { Migration } from "../sql/migrate.js";

// Every index ends in its table's row id, so one on executions or pauses is in the order of their positions.
export const MIGRATIONS: readonly Migration[] = [
  [
    `CREATE TABLE agboss_threads (
      id INTEGER PRIMARY KEY,
      tenant_id TEXT NOT NULL,
      thread_id TEXT NOT NULL,
      owner TEXT,
      position INTEGER NOT NULL DEFAULT 0,
      created_at REAL NOT NULL,
      updated_at REAL NOT NULL,
      active_execution_id TEXT,
      turn_count INTEGER NOT NULL DEFAULT 0,
      UNIQUE (tenant_id, thread_id)
    )`,
    `CREATE INDEX agboss_threads_by_owner ON agboss_threads (tenant_id, owner, position)`,

    `CREATE TABLE agboss_turns (
      thread INTEGER NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      number INTEGER NOT NULL,
      turn TEXT NOT NULL,
      PRIMARY KEY (thread, number)
    )`,

    `CREATE TABLE agboss_executions (
      position INTEGER PRIMARY KEY AUTOINCREMENT,
      execution_id TEXT NOT NULL UNIQUE,
      thread INTEGER NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      tenant_id TEXT NOT NULL,
      owner TEXT,
      workflow TEXT NOT NULL,
      status TEXT NOT NULL,
      started_at REAL NOT NULL,
      updated_at REAL NOT NULL,
      earlier_turns INTEGER NOT NULL,
      token TEXT,
      lease_until REAL,
      wake_at REAL,
      is_cancel_requested INTEGER NOT NULL DEFAULT 0,
      summary TEXT
    )`,
    `CREATE INDEX agboss_executions_by_thread ON agboss_executions (thread)`,
    `CREATE INDEX agboss_executions_by_tenant ON agboss_executions (tenant_id)`,
    `CREATE INDEX agboss_executions_by_status ON agboss_executions (tenant_id, status)`,
    `CREATE INDEX agboss_executions_by_owner ON agboss_executions (tenant_id, owner) WHERE owner IS NOT NULL`,
    `CREATE INDEX agboss_executions_active ON agboss_executions (position) WHERE status IN ('running', 'paused')`,

    // The id is the execution's position, then 28 bits for the entry's number. A key of two columns would cost a
    // second b-tree on every append or, without a row id, an overflow page for every entry above 1 KB.
    `CREATE TABLE agboss_journal (id INTEGER PRIMARY KEY, entry TEXT NOT NULL)`,
    `CREATE TRIGGER agboss_journal_cascade AFTER DELETE ON agboss_executions BEGIN
      DELETE FROM agboss_journal WHERE id >= old.position << 28 AND id < (old.position + 1) << 28;
    END`,

    `CREATE TABLE agboss_pauses (
      position INTEGER PRIMARY KEY AUTOINCREMENT,
      execution INTEGER NOT NULL REFERENCES agboss_executions ON DELETE CASCADE,
      pause_id TEXT NOT NULL,
      tenant_id TEXT NOT NULL,
      owner TEXT,
      role TEXT,
      expires_at REAL,
      decision TEXT,
      ask TEXT NOT NULL,
      UNIQUE (execution, pause_id)
    )`,
    `CREATE INDEX agboss_pauses_by_owner ON agboss_pauses (tenant_id, owner) WHERE role IS NULL`,
    `CREATE INDEX agboss_pauses_by_role ON agboss_pauses (tenant_id, role) WHERE role IS NOT NULL`,

    `CREATE TABLE agboss_ledger (
      id TEXT NOT NULL PRIMARY KEY,
      tenant_id TEXT NOT NULL,
      execution_id TEXT NOT NULL,
      workflow TEXT NOT NULL,
      day TEXT NOT NULL,
      caller TEXT NOT NULL,
      model TEXT NOT NULL,
      nano_usd REAL
    )`,
    `CREATE INDEX agboss_ledger_by_tenant ON agboss_ledger (tenant_id, day, nano_usd)`,
    `CREATE INDEX agboss_ledger_by_day ON agboss_ledger (day, nano_usd)`,
  ],
  [
    `CREATE TABLE agboss_daily_spend (
      tenant_id TEXT NOT NULL,
      day TEXT NOT NULL,
      nano_usd REAL NOT NULL,
      calls REAL NOT NULL,
      unknown_calls REAL NOT NULL,
      PRIMARY KEY (tenant_id, day)
    )`,
    `CREATE INDEX agboss_daily_spend_by_day ON agboss_daily_spend (day)`,

    `CREATE TABLE agboss_reservations (
      id TEXT NOT NULL PRIMARY KEY,
      tenant_id TEXT NOT NULL,
      day TEXT NOT NULL,
      nano_usd REAL NOT NULL,
      held_until REAL NOT NULL
    )`,
    `CREATE INDEX agboss_reservations_by_tenant ON agboss_reservations (tenant_id, day)`,
    `CREATE INDEX agboss_reservations_by_day ON agboss_reservations (day)`,
    `CREATE TABLE agboss_reservation_lock (id INTEGER PRIMARY KEY)`,
    `INSERT INTO agboss_reservation_lock VALUES (1)`,

    // A trigger also counts what an older agboss writes during a deploy.
    `CREATE TRIGGER agboss_count_spend AFTER INSERT ON agboss_ledger BEGIN
      INSERT INTO agboss_daily_spend
      VALUES (NEW.tenant_id, NEW.day, coalesce(NEW.nano_usd, 0), 1, CAST(NEW.nano_usd IS NULL AS INTEGER))
      ON CONFLICT (tenant_id, day) DO UPDATE SET nano_usd = nano_usd + excluded.nano_usd,
        calls = calls + 1, unknown_calls = unknown_calls + excluded.unknown_calls;
      DELETE FROM agboss_reservations WHERE id = NEW.id AND NEW.nano_usd IS NOT NULL;
    END`,
    `INSERT INTO agboss_daily_spend
      SELECT tenant_id, day, coalesce(sum(nano_usd), 0), count(*), count(*) - count(nano_usd)
      FROM agboss_ledger GROUP BY tenant_id, day`,
  ],
  [
    `ALTER TABLE agboss_turns ADD COLUMN input_of INTEGER`,
    `ALTER TABLE agboss_turns ADD COLUMN first_entry TEXT`,
    `CREATE INDEX agboss_turns_by_input ON agboss_turns (input_of) WHERE input_of IS NOT NULL`,
  ],
];
