-- A dump of schema version 1. Never change it: every later version of agboss has to open it.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE agboss_executions (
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
    );
INSERT INTO "agboss_executions" VALUES(1,'first',1,'acme','ann','orders','finished',1000.0,2000.0,0,NULL,NULL,NULL,0,'{}');
INSERT INTO "agboss_executions" VALUES(2,'second',1,'acme','ann','orders','paused',2100.0,2200.0,1,NULL,NULL,9000.0,0,'{"waits":"p"}');
CREATE TABLE agboss_journal (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);
INSERT INTO "agboss_journal" VALUES(268435456,'{"kind":"first"}');
INSERT INTO "agboss_journal" VALUES(268435457,'{"step":1}');
INSERT INTO "agboss_journal" VALUES(536870912,'{"kind":"first"}');
INSERT INTO "agboss_journal" VALUES(536870913,'{"text":"\u0000\ud800"}');
CREATE TABLE agboss_ledger (
      id TEXT NOT NULL PRIMARY KEY,
      tenant_id TEXT NOT NULL,
      execution_id TEXT NOT NULL,
      workflow TEXT NOT NULL,
      day TEXT NOT NULL,
      caller TEXT NOT NULL,
      model TEXT NOT NULL,
      nano_usd REAL
    );
INSERT INTO "agboss_ledger" VALUES('call','acme','first','orders','2030-01-31','support','small',1500.0);
CREATE TABLE agboss_pauses (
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
    );
INSERT INTO "agboss_pauses" VALUES(1,2,'p','acme','ann','manager',9000.0,NULL,'{"tool":"refund"}');
CREATE TABLE agboss_schema (version INTEGER PRIMARY KEY);
INSERT INTO "agboss_schema" VALUES(1);
CREATE TABLE agboss_threads (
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
    );
INSERT INTO "agboss_threads" VALUES(1,'acme','café','ann',2,1000.0,2100.0,'second',1);
CREATE TABLE agboss_turns (
      thread INTEGER NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      number INTEGER NOT NULL,
      turn TEXT NOT NULL,
      PRIMARY KEY (thread, number)
    );
INSERT INTO "agboss_turns" VALUES(1,1,'{"said":"hi"}');
CREATE INDEX agboss_threads_by_owner ON agboss_threads (tenant_id, owner, position);
CREATE INDEX agboss_executions_by_thread ON agboss_executions (thread);
CREATE INDEX agboss_executions_by_tenant ON agboss_executions (tenant_id);
CREATE INDEX agboss_executions_by_status ON agboss_executions (tenant_id, status);
CREATE INDEX agboss_executions_by_owner ON agboss_executions (tenant_id, owner) WHERE owner IS NOT NULL;
CREATE INDEX agboss_executions_active ON agboss_executions (position) WHERE status IN ('running', 'paused');
CREATE TRIGGER agboss_journal_cascade AFTER DELETE ON agboss_executions BEGIN
      DELETE FROM agboss_journal WHERE id >= old.position << 28 AND id < (old.position + 1) << 28;
    END;
CREATE INDEX agboss_pauses_by_owner ON agboss_pauses (tenant_id, owner) WHERE role IS NULL;
CREATE INDEX agboss_pauses_by_role ON agboss_pauses (tenant_id, role) WHERE role IS NOT NULL;
CREATE INDEX agboss_ledger_by_tenant ON agboss_ledger (tenant_id, day, nano_usd);
CREATE INDEX agboss_ledger_by_day ON agboss_ledger (day, nano_usd);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('agboss_executions',2);
INSERT INTO "sqlite_sequence" VALUES('agboss_pauses',1);
COMMIT;
