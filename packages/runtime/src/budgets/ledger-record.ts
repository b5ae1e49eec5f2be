import type { SpendRecord, StartedEntry } from "@agboss/core";
import type { Run } from "../engine/run.js";
import type { LedgerRecord } from "../store/records.js";
import { nanoDollars } from "./limit.js";

export function ledgerRecord(
  { executionId, tenant, journal }: Run,
  id: string,
  day: string,
  { caller, model, costUsd }: SpendRecord,
): LedgerRecord {
  return {
    id,
    tenantId: tenant.tenantId,
    executionId,
    workflow: (journal[0] as StartedEntry).workflow,
    day,
    caller,
    model,
    nanoUsd: costUsd === undefined ? undefined : nanoDollars(costUsd),
  };
}
