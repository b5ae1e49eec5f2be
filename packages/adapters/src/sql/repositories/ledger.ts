import { CostLedgerRepository, type LedgerRecord, type LedgerTotal } from "@agboss/runtime";
import type { Database } from "../database.js";
import { allOf, joined, sql } from "../sql.js";
import { run } from "../steps.js";
import type { QueryOf } from "./clauses.js";

const RECORDS_PER_STATEMENT = 50;

export class SqlCostLedgerRepository extends CostLedgerRepository {
  constructor(private readonly database: Database) {
    super();
  }

  async saveAll(records: readonly LedgerRecord[]): Promise<void> {
    if (records.length === 0) return;
    const values = records.map(
      ({ id, tenantId, executionId, workflow, day, caller, model, nanoUsd }) =>
        sql`(${id}, ${tenantId}, ${executionId}, ${workflow}, ${day}, ${caller}, ${model}, ${nanoUsd})`,
    );
    await this.database.write(function* () {
      for (let start = 0; start < values.length; start += RECORDS_PER_STATEMENT) {
        yield* run(sql`
          INSERT INTO agboss_ledger (id, tenant_id, execution_id, workflow, day, caller, model, nano_usd)
          VALUES ${joined(values.slice(start, start + RECORDS_PER_STATEMENT), ", ")}
          ON CONFLICT DO NOTHING`);
      }
    });
  }

  async findSpent({
    tenantId,
    fromDay,
    toDay,
  }: QueryOf<CostLedgerRepository["findSpent"]>): Promise<LedgerTotal> {
    const [total] = await this.database.read<LedgerTotal>(sql`
      SELECT coalesce(sum(nano_usd), 0) AS "nanoUsd", count(*) AS calls,
        count(*) - count(nano_usd) AS "callsWithUnknownCost"
      FROM agboss_ledger
      WHERE ${allOf(
        tenantId !== undefined && sql`tenant_id = ${tenantId}`,
        fromDay !== undefined && sql`day >= ${fromDay}`,
        toDay !== undefined && sql`day <= ${toDay}`,
      )}`);
    return total as LedgerTotal;
  }
}
