import {
  CostLedgerRepository,
  fitsWithin,
  type LedgerLimit,
  type LedgerRecord,
  type LedgerTotal,
  type Reservation,
  type Standing,
} from "@agboss/runtime";
import type { Database, Dialect } from "../database.js";
import { allOf, joined, type Sql, sql } from "../sql.js";
import { onlyRow, rows, run, type Steps } from "../steps.js";
import type { QueryOf } from "./clauses.js";

const RECORDS_PER_STATEMENT = 50;

/** A trigger on `agboss_ledger` keeps `agboss_daily_spend`, and ends the reservation that a new record replaces. */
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

  async findSpent(query: QueryOf<CostLedgerRepository["findSpent"]>): Promise<LedgerTotal> {
    const [total] = await this.database.read<LedgerTotal>(sql`
      SELECT coalesce(sum(nano_usd), 0) AS "nanoUsd", coalesce(sum(calls), 0) AS calls,
        coalesce(sum(unknown_calls), 0) AS "callsWithUnknownCost"
      FROM agboss_daily_spend WHERE ${isWithin(query)}`);
    return total as LedgerTotal;
  }

  async reserve(
    limits: readonly LedgerLimit[],
    reservation?: Reservation,
  ): Promise<{ isReserved: boolean; standings: Standing[] }> {
    const { database } = this;
    const { dialect } = database;
    if (!reservation) {
      const found = await Promise.all(
        limits.map((limit) => database.read<Standing>(standingOf(dialect, limit))),
      );
      return { isReserved: false, standings: found.flat() };
    }
    const { id, tenantId, day, nanoUsd, holdMs } = reservation;
    return database.write(function* (): Steps<{ isReserved: boolean; standings: Standing[] }> {
      yield* rows(sql`SELECT 1 FROM agboss_reservation_lock ${dialect.forUpdate}`);
      const standings: Standing[] = [];
      for (const limit of limits) standings.push(yield* onlyRow<Standing>(standingOf(dialect, limit)));
      const isReserved = fitsWithin(limits, standings, reservation);
      if (isReserved) {
        yield* run(sql`INSERT INTO agboss_reservations (id, tenant_id, day, nano_usd, held_until)
          VALUES (${id}, ${tenantId}, ${day}, ${nanoUsd}, ${dialect.now()} + ${holdMs})`);
      }
      return { isReserved, standings };
    });
  }

  async amendReservation({
    id,
    nanoUsd,
    holdMs,
  }: QueryOf<CostLedgerRepository["amendReservation"]>): Promise<void> {
    const { dialect } = this.database;
    await this.database.write(() =>
      run(
        nanoUsd === 0
          ? sql`DELETE FROM agboss_reservations WHERE id = ${id}`
          : sql`UPDATE agboss_reservations SET nano_usd = ${nanoUsd}, held_until = ${dialect.now()} + ${holdMs}
              WHERE id = ${id}`,
      ),
    );
  }
}

/** One statement, so that it sees a reservation or the cost that replaces it, and counts each once. */
function standingOf(dialect: Dialect, limit: LedgerLimit): Sql {
  return sql`
    SELECT coalesce(sum(nano_usd) FILTER (WHERE NOT is_held), 0) AS "spentNanoUsd",
      coalesce(sum(nano_usd) FILTER (WHERE is_held), 0) AS "heldNanoUsd"
    FROM (
      SELECT nano_usd, FALSE AS is_held FROM agboss_daily_spend WHERE ${isWithin(limit)}
      UNION ALL
      SELECT nano_usd, held_until > (SELECT ${dialect.now()}) FROM agboss_reservations WHERE ${isWithin(limit)}
    ) AS amounts`;
}

function isWithin({ tenantId, fromDay, toDay }: QueryOf<CostLedgerRepository["findSpent"]>): Sql {
  return allOf(
    tenantId !== undefined && sql`tenant_id = ${tenantId}`,
    fromDay !== undefined && sql`day >= ${fromDay}`,
    toDay !== undefined && sql`day <= ${toDay}`,
  );
}
