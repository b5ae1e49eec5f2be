-- Runs in journal format 1, written by shop.ts. Never change it: every later version of agboss has to continue them.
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
INSERT INTO "agboss_executions" VALUES(1,'91c7be68-160a-476e-a9eb-5b6c40a5ecd4',1,'default','ann','purchase-workflow','finished',1798211591581.0,1798211592291.0,0,NULL,NULL,NULL,0,'{"finish":"purchase-workflow-finish","compensations":[]}');
INSERT INTO "agboss_executions" VALUES(2,'97f0cd53-503a-474f-be54-23ba2edb93a1',2,'default','ann','purchase-workflow','paused',1798211592318.0,1798211592342.0,0,NULL,NULL,NULL,0,'{"owesUndo":true,"compensations":[]}');
INSERT INTO "agboss_executions" VALUES(3,'c5b6fb64-ce72-42ee-a14b-388650738344',3,'default','ann','purchase-workflow','failed',1798211592343.0,1798211592385.0,0,NULL,NULL,NULL,0,'{"error":{"code":"step.action","message":"The action \"ship-action\" failed: The courier is closed.","node":"ship-action"},"failure":10,"isUndone":false,"compensations":[]}');
INSERT INTO "agboss_executions" VALUES(4,'50e77d3d-4579-4812-90b5-068a78c667a3',4,'default','ann','purchase-workflow','running',1798211592386.0,1798211592401.0,0,'b0e8d5c9-95b7-407f-a1d8-fc12b7dbcbc8:7',1798211592706.0,NULL,0,NULL);
CREATE TABLE agboss_journal (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);
INSERT INTO "agboss_journal" VALUES(268435456,'{"type":"started","format":1,"at":1798211591581,"workflow":"purchase-workflow","version":"1","start":"purchase-workflow-start","maxSteps":{},"undoWaitMs":10000,"lengths":{},"value":{"text":"finished"},"metadata":{"till":"7"}}');
INSERT INTO "agboss_journal" VALUES(268435457,'{"type":"succeeded","key":"hold-action","gave":"PurchaseDto","value":{"text":"finished>hold"},"at":1798211591622}');
INSERT INTO "agboss_journal" VALUES(268435458,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1","value":{"message":{"role":"assistant","text":"","calls":[{"id":"call-0","name":"look","arguments":"{\"text\":\"finished>hold>cashier\"}"},{"id":"call-1","name":"pay","arguments":"{\"text\":\"finished>hold>cashier\"}"}]}},"calls":{"indexes":[0,1],"gated":[1],"limit":20},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592145}');
INSERT INTO "agboss_journal" VALUES(268435459,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!ask","opens":"approval","value":{"pauseId":"822fe0f5-3ef2-4ac1-bd2d-bfc7c07c5a95","kind":"approval","node":"cashier-agent","name":"pay","callId":"91c7be68-160a-476e-a9eb-5b6c40a5ecd4:payment-workflow/cashier-agent@1.1","args":{"text":"finished>hold>cashier"}},"at":1798211592200}');
INSERT INTO "agboss_journal" VALUES(268435460,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!notify","at":1798211592209}');
INSERT INTO "agboss_journal" VALUES(268435461,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!answer","value":{"approved":true},"by":"ann","at":1798211592242}');
INSERT INTO "agboss_journal" VALUES(268435462,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.0","value":"{\"text\":\"finished>hold>cashier>look\"}","at":1798211592244}');
INSERT INTO "agboss_journal" VALUES(268435463,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1","value":"{\"text\":\"finished>hold>cashier>pay\"}","at":1798211592244}');
INSERT INTO "agboss_journal" VALUES(268435464,'{"type":"succeeded","key":"payment-workflow/cashier-agent@2","gave":"PurchaseDto","value":{"text":"finished>hold>cashier>paid"},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592267}');
INSERT INTO "agboss_journal" VALUES(268435465,'{"type":"succeeded","key":"confirm-action","gave":"PurchaseDto","value":{"text":"finished>hold>cashier>paid>confirm"},"at":1798211592277}');
INSERT INTO "agboss_journal" VALUES(268435466,'{"type":"succeeded","key":"ship-action","gave":"PurchaseDto","value":{"text":"finished>hold>cashier>paid>confirm>ship"},"at":1798211592290}');
INSERT INTO "agboss_journal" VALUES(536870912,'{"type":"started","format":1,"at":1798211592318,"workflow":"purchase-workflow","version":"1","start":"purchase-workflow-start","maxSteps":{},"undoWaitMs":10000,"lengths":{},"value":{"text":"paused"},"metadata":{"till":"7"}}');
INSERT INTO "agboss_journal" VALUES(536870913,'{"type":"succeeded","key":"hold-action","gave":"PurchaseDto","value":{"text":"paused>hold"},"at":1798211592323}');
INSERT INTO "agboss_journal" VALUES(536870914,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1","value":{"message":{"role":"assistant","text":"","calls":[{"id":"call-0","name":"look","arguments":"{\"text\":\"paused>hold>cashier\"}"},{"id":"call-1","name":"pay","arguments":"{\"text\":\"paused>hold>cashier\"}"}]}},"calls":{"indexes":[0,1],"gated":[1],"limit":20},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592334}');
INSERT INTO "agboss_journal" VALUES(536870915,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!ask","opens":"approval","value":{"pauseId":"51b57f3f-65f5-473a-8944-15735e81c326","kind":"approval","node":"cashier-agent","name":"pay","callId":"97f0cd53-503a-474f-be54-23ba2edb93a1:payment-workflow/cashier-agent@1.1","args":{"text":"paused>hold>cashier"}},"at":1798211592339}');
INSERT INTO "agboss_journal" VALUES(536870916,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!notify","at":1798211592340}');
INSERT INTO "agboss_journal" VALUES(805306368,'{"type":"started","format":1,"at":1798211592343,"workflow":"purchase-workflow","version":"1","start":"purchase-workflow-start","maxSteps":{},"undoWaitMs":10000,"lengths":{},"value":{"text":"failed"},"metadata":{"till":"7"}}');
INSERT INTO "agboss_journal" VALUES(805306369,'{"type":"succeeded","key":"hold-action","gave":"PurchaseDto","value":{"text":"failed>hold"},"at":1798211592346}');
INSERT INTO "agboss_journal" VALUES(805306370,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1","value":{"message":{"role":"assistant","text":"","calls":[{"id":"call-0","name":"look","arguments":"{\"text\":\"failed>hold>cashier\"}"},{"id":"call-1","name":"pay","arguments":"{\"text\":\"failed>hold>cashier\"}"}]}},"calls":{"indexes":[0,1],"gated":[1],"limit":20},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592355}');
INSERT INTO "agboss_journal" VALUES(805306371,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!ask","opens":"approval","value":{"pauseId":"076bd420-02f7-4028-8b19-451fe0a9b67c","kind":"approval","node":"cashier-agent","name":"pay","callId":"c5b6fb64-ce72-42ee-a14b-388650738344:payment-workflow/cashier-agent@1.1","args":{"text":"failed>hold>cashier"}},"at":1798211592358}');
INSERT INTO "agboss_journal" VALUES(805306372,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!notify","at":1798211592359}');
INSERT INTO "agboss_journal" VALUES(805306373,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!answer","value":{"approved":true},"by":"ann","at":1798211592367}');
INSERT INTO "agboss_journal" VALUES(805306374,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.0","value":"{\"text\":\"failed>hold>cashier>look\"}","at":1798211592368}');
INSERT INTO "agboss_journal" VALUES(805306375,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1","value":"{\"text\":\"failed>hold>cashier>pay\"}","at":1798211592368}');
INSERT INTO "agboss_journal" VALUES(805306376,'{"type":"succeeded","key":"payment-workflow/cashier-agent@2","gave":"PurchaseDto","value":{"text":"failed>hold>cashier>paid"},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592378}');
INSERT INTO "agboss_journal" VALUES(805306377,'{"type":"succeeded","key":"confirm-action","gave":"PurchaseDto","value":{"text":"failed>hold>cashier>paid>confirm"},"at":1798211592383}');
INSERT INTO "agboss_journal" VALUES(805306378,'{"type":"failed","key":"ship-action","classes":[[],[]],"error":{"code":"step.action","message":"The action \"ship-action\" failed: The courier is closed.","node":"ship-action"},"at":1798211592384}');
INSERT INTO "agboss_journal" VALUES(1073741824,'{"type":"started","format":1,"at":1798211592386,"workflow":"purchase-workflow","version":"1","start":"purchase-workflow-start","maxSteps":{},"undoWaitMs":10000,"lengths":{},"value":{"text":"crashed"},"metadata":{"till":"7"}}');
INSERT INTO "agboss_journal" VALUES(1073741825,'{"type":"succeeded","key":"hold-action","gave":"PurchaseDto","value":{"text":"crashed>hold"},"at":1798211592387}');
INSERT INTO "agboss_journal" VALUES(1073741826,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1","value":{"message":{"role":"assistant","text":"","calls":[{"id":"call-0","name":"look","arguments":"{\"text\":\"crashed>hold>cashier\"}"},{"id":"call-1","name":"pay","arguments":"{\"text\":\"crashed>hold>cashier\"}"}]}},"calls":{"indexes":[0,1],"gated":[1],"limit":20},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592398}');
INSERT INTO "agboss_journal" VALUES(1073741827,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!ask","opens":"approval","value":{"pauseId":"311f04bc-4c43-41a0-a283-3e01b242aab0","kind":"approval","node":"cashier-agent","name":"pay","callId":"50e77d3d-4579-4812-90b5-068a78c667a3:payment-workflow/cashier-agent@1.1","args":{"text":"crashed>hold>cashier"}},"at":1798211592400}');
INSERT INTO "agboss_journal" VALUES(1073741828,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!notify","at":1798211592401}');
INSERT INTO "agboss_journal" VALUES(1073741829,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1!answer","value":{"approved":true},"by":"ann","at":1798211592407}');
INSERT INTO "agboss_journal" VALUES(1073741830,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.0","value":"{\"text\":\"crashed>hold>cashier>look\"}","at":1798211592408}');
INSERT INTO "agboss_journal" VALUES(1073741831,'{"type":"succeeded","key":"payment-workflow/cashier-agent@1.1","value":"{\"text\":\"crashed>hold>cashier>pay\"}","at":1798211592408}');
INSERT INTO "agboss_journal" VALUES(1073741832,'{"type":"succeeded","key":"payment-workflow/cashier-agent@2","gave":"PurchaseDto","value":{"text":"crashed>hold>cashier>paid"},"spend":[{"caller":"cashier-agent","category":"agents","model":"scripted","inputTokens":1,"outputTokens":1,"costUsd":0.001,"costSource":"api"}],"at":1798211592413}');
INSERT INTO "agboss_journal" VALUES(1073741833,'{"type":"succeeded","key":"confirm-action","gave":"PurchaseDto","value":{"text":"crashed>hold>cashier>paid>confirm"},"at":1798211592419}');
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
INSERT INTO "agboss_ledger" VALUES('91c7be68-160a-476e-a9eb-5b6c40a5ecd4:2.0','default','91c7be68-160a-476e-a9eb-5b6c40a5ecd4','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('91c7be68-160a-476e-a9eb-5b6c40a5ecd4:8.0','default','91c7be68-160a-476e-a9eb-5b6c40a5ecd4','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('97f0cd53-503a-474f-be54-23ba2edb93a1:2.0','default','97f0cd53-503a-474f-be54-23ba2edb93a1','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('c5b6fb64-ce72-42ee-a14b-388650738344:2.0','default','c5b6fb64-ce72-42ee-a14b-388650738344','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('c5b6fb64-ce72-42ee-a14b-388650738344:8.0','default','c5b6fb64-ce72-42ee-a14b-388650738344','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('50e77d3d-4579-4812-90b5-068a78c667a3:2.0','default','50e77d3d-4579-4812-90b5-068a78c667a3','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
INSERT INTO "agboss_ledger" VALUES('50e77d3d-4579-4812-90b5-068a78c667a3:8.0','default','50e77d3d-4579-4812-90b5-068a78c667a3','purchase-workflow','2026-12-25','cashier-agent','scripted',1000000.0);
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
INSERT INTO "agboss_pauses" VALUES(3,2,'51b57f3f-65f5-473a-8944-15735e81c326','default','ann',NULL,NULL,NULL,'{"pauseId":"51b57f3f-65f5-473a-8944-15735e81c326","kind":"approval","node":"cashier-agent","name":"pay","callId":"97f0cd53-503a-474f-be54-23ba2edb93a1:payment-workflow/cashier-agent@1.1","args":{"text":"paused>hold>cashier"},"at":1798211592339}');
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
INSERT INTO "agboss_threads" VALUES(1,'default','finished','ann',1,1798211591581.0,1798211592291.0,NULL,1);
INSERT INTO "agboss_threads" VALUES(2,'default','paused','ann',2,1798211592318.0,1798211592318.0,'97f0cd53-503a-474f-be54-23ba2edb93a1',0);
INSERT INTO "agboss_threads" VALUES(3,'default','failed','ann',3,1798211592343.0,1798211592385.0,NULL,0);
INSERT INTO "agboss_threads" VALUES(4,'default','crashed','ann',4,1798211592386.0,1798211592386.0,'50e77d3d-4579-4812-90b5-068a78c667a3',0);
CREATE TABLE agboss_turns (
      thread INTEGER NOT NULL REFERENCES agboss_threads ON DELETE CASCADE,
      number INTEGER NOT NULL,
      turn TEXT NOT NULL,
      PRIMARY KEY (thread, number)
    );
INSERT INTO "agboss_turns" VALUES(1,1,'{"executionId":"91c7be68-160a-476e-a9eb-5b6c40a5ecd4","start":"purchase-workflow-start","input":{"text":"finished"},"finish":"purchase-workflow-finish","output":{"text":"finished>hold>cashier>paid>confirm>ship"},"at":1798211592291}');
CREATE INDEX agboss_threads_by_owner ON agboss_threads (tenant_id, owner, position);
CREATE INDEX agboss_executions_by_thread ON agboss_executions (thread);
CREATE INDEX agboss_executions_by_tenant ON agboss_executions (tenant_id);
CREATE INDEX agboss_executions_by_status ON agboss_executions (tenant_id, status);
CREATE INDEX agboss_executions_by_owner ON agboss_executions (tenant_id, owner) WHERE owner IS NOT NULL;
CREATE INDEX agboss_executions_active ON agboss_executions (position) WHERE status IN ('running', 'paused');
CREATE INDEX agboss_pauses_by_owner ON agboss_pauses (tenant_id, owner) WHERE role IS NULL;
CREATE INDEX agboss_pauses_by_role ON agboss_pauses (tenant_id, role) WHERE role IS NOT NULL;
CREATE INDEX agboss_ledger_by_tenant ON agboss_ledger (tenant_id, day, nano_usd);
CREATE INDEX agboss_ledger_by_day ON agboss_ledger (day, nano_usd);
CREATE TRIGGER agboss_journal_cascade AFTER DELETE ON agboss_executions BEGIN
      DELETE FROM agboss_journal WHERE id >= old.position << 28 AND id < (old.position + 1) << 28;
    END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('agboss_executions',4);
INSERT INTO "sqlite_sequence" VALUES('agboss_pauses',8);
COMMIT;
