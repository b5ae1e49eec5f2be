import type { Migration } from "../sql/migrate.js";

export const MIGRATIONS: readonly Migration[] = [
  [
    // An index entry holds 2,704 bytes at most, which two long ids exceed. So only the tenant's goes in whole.
    `CREATE FUNCTION agboss_digest(text) RETURNS bytea LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
      AS $$ SELECT pg_catalog.sha256(pg_catalog.decode(pg_catalog.replace($1, E'\\\\', E'\\\\\\\\'), 'escape')) $$`,

    `CREATE TABLE agboss_threads (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      position bigint NOT NULL DEFAULT 0,
      created_at double precision NOT NULL,
      updated_at double precision NOT NULL,
      turn_count bigint NOT NULL DEFAULT 0,
      tenant_id text NOT NULL,
      thread_id text NOT NULL,
      owner text,
      active_execution_id text
    )`,
    `CREATE UNIQUE INDEX agboss_threads_by_id ON agboss_threads (tenant_id, agboss_digest(thread_id))`,
    `CREATE INDEX agboss_threads_by_owner ON agboss_threads (tenant_id, agboss_digest(owner), position)`,
    `CREATE INDEX agboss_threads_unowned ON agboss_threads (tenant_id, position) WHERE agboss_digest(owner) IS NULL`,

    `CREATE TABLE agboss_turns (
      thread bigint NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      number bigint NOT NULL,
      turn text NOT NULL,
      PRIMARY KEY (thread, number)
    )`,

    `CREATE TABLE agboss_executions (
      position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      thread bigint NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      started_at double precision NOT NULL,
      updated_at double precision NOT NULL,
      earlier_turns bigint NOT NULL,
      lease_until double precision,
      wake_at double precision,
      is_cancel_requested smallint NOT NULL DEFAULT 0,
      execution_id text NOT NULL UNIQUE,
      tenant_id text NOT NULL,
      owner text,
      workflow text NOT NULL,
      status text NOT NULL,
      token text,
      summary text
    )`,
    `CREATE INDEX agboss_executions_by_thread ON agboss_executions (thread, position)`,
    `CREATE INDEX agboss_executions_by_tenant ON agboss_executions (tenant_id, position)`,
    `CREATE INDEX agboss_executions_by_status ON agboss_executions (tenant_id, status, position)`,
    `CREATE INDEX agboss_executions_by_owner ON agboss_executions (tenant_id, agboss_digest(owner), position)`,
    `CREATE INDEX agboss_executions_active ON agboss_executions (position) WHERE status IN ('running', 'paused')`,

    `CREATE TABLE agboss_journal (
      execution bigint NOT NULL REFERENCES agboss_executions ON DELETE CASCADE,
      number integer NOT NULL,
      entry text NOT NULL,
      PRIMARY KEY (execution, number)
    )`,

    `CREATE TABLE agboss_pauses (
      position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      execution bigint NOT NULL REFERENCES agboss_executions ON DELETE CASCADE,
      expires_at double precision,
      pause_id text NOT NULL,
      tenant_id text NOT NULL,
      owner text,
      role text,
      decision text,
      ask text NOT NULL
    )`,
    `CREATE UNIQUE INDEX agboss_pauses_by_id ON agboss_pauses (execution, agboss_digest(pause_id))`,
    `CREATE INDEX agboss_pauses_by_owner ON agboss_pauses (tenant_id, agboss_digest(owner), position)
      WHERE role IS NULL`,
    `CREATE INDEX agboss_pauses_by_role ON agboss_pauses (tenant_id, agboss_digest(role), position)
      WHERE role IS NOT NULL`,

    `CREATE TABLE agboss_ledger (
      nano_usd double precision,
      id text NOT NULL,
      tenant_id text NOT NULL,
      execution_id text NOT NULL,
      workflow text NOT NULL,
      day text COLLATE "C" NOT NULL,
      caller text NOT NULL,
      model text NOT NULL
    )`,
    `CREATE UNIQUE INDEX agboss_ledger_by_id ON agboss_ledger (agboss_digest(id))`,
    `CREATE INDEX agboss_ledger_by_tenant ON agboss_ledger (tenant_id, day) INCLUDE (nano_usd)`,
    `CREATE INDEX agboss_ledger_by_day ON agboss_ledger (day) INCLUDE (nano_usd)`,

    `CREATE TABLE agboss_receipts (id uuid PRIMARY KEY, written_at timestamptz NOT NULL DEFAULT now())`,
  ],
  [
    `CREATE TABLE agboss_daily_spend (
      tenant_id text NOT NULL,
      day text COLLATE "C" NOT NULL,
      nano_usd double precision NOT NULL,
      calls double precision NOT NULL,
      unknown_calls double precision NOT NULL,
      PRIMARY KEY (tenant_id, day)
    )`,
    `CREATE INDEX agboss_daily_spend_by_day ON agboss_daily_spend (day)`,

    `CREATE TABLE agboss_reservations (
      id text NOT NULL PRIMARY KEY,
      tenant_id text NOT NULL,
      day text COLLATE "C" NOT NULL,
      nano_usd double precision NOT NULL,
      held_until double precision NOT NULL
    )`,
    `CREATE INDEX agboss_reservations_by_tenant ON agboss_reservations (tenant_id, day)`,
    `CREATE INDEX agboss_reservations_by_day ON agboss_reservations (day)`,
    `CREATE TABLE agboss_reservation_lock (id integer PRIMARY KEY)`,
    `INSERT INTO agboss_reservation_lock VALUES (1)`,

    `CREATE FUNCTION agboss_count_spend() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO agboss_daily_spend AS d
      VALUES (NEW.tenant_id, NEW.day, coalesce(NEW.nano_usd, 0), 1, CAST(NEW.nano_usd IS NULL AS INTEGER))
      ON CONFLICT (tenant_id, day) DO UPDATE SET nano_usd = d.nano_usd + excluded.nano_usd,
        calls = d.calls + 1, unknown_calls = d.unknown_calls + excluded.unknown_calls;
      DELETE FROM agboss_reservations WHERE id = NEW.id AND NEW.nano_usd IS NOT NULL;
      RETURN NULL;
    END $$`,
    // A trigger also counts what an older agboss writes during a deploy. Deferred, it locks a sum only to commit.
    `CREATE CONSTRAINT TRIGGER agboss_count_spend AFTER INSERT ON agboss_ledger DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW EXECUTE FUNCTION agboss_count_spend()`,
    `INSERT INTO agboss_daily_spend
      SELECT tenant_id, day, coalesce(sum(nano_usd), 0), count(*), count(*) - count(nano_usd)
      FROM agboss_ledger GROUP BY tenant_id, day`,
  ],
  [
    `ALTER TABLE agboss_turns ADD COLUMN input_of bigint`,
    `ALTER TABLE agboss_turns ADD COLUMN first_entry text`,
    `CREATE INDEX agboss_turns_by_input ON agboss_turns (input_of) WHERE input_of IS NOT NULL`,
  ],
];
