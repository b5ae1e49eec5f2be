import type { StoredDocument, TurnRecord } from "@agboss/runtime";
import type { Dialect } from "../database.js";
import { type Sql, sql } from "../sql.js";
import { firstRow, run, type Steps } from "../steps.js";
import { documentOf, textOf } from "./rows.js";

// A turn's `input` is the `value` of its run's first entry. A large one is stored only there: the turn names the run in
// `input_of`, and takes that entry over when the run is pruned.

const LARGE = 1000;

export interface TurnRow {
  readonly number: number;
  readonly turn: string;
  readonly first: string | null;
}

export function* addingTurn(
  dialect: Dialect,
  thread: number,
  position: number,
  turn: StoredDocument,
): Steps<void> {
  const input = JSON.stringify((turn as { readonly input?: unknown }).input ?? null);
  const first =
    input.length > LARGE
      ? yield* firstRow<{ entry: string | null }>(
          sql`SELECT ${dialect.firstEntry(sql`e.position`)} AS entry FROM agboss_executions e WHERE e.position = ${position}`,
        )
      : undefined;
  // After a deploy, today's DTO may have given the input a field that the entry lacks.
  const isShared = !!first?.entry && JSON.stringify(valueIn(first.entry)) === input;
  yield* run(sql`
    INSERT INTO agboss_turns (thread, number, turn, input_of)
    SELECT id, turn_count, ${textOf(isShared ? { ...turn, input: null } : turn)}, CAST(${isShared ? position : undefined} AS BIGINT)
    FROM agboss_threads WHERE id = ${thread}`);
}

/** The columns of a `TurnRow`, from `agboss_turns`. */
export function turnColumns(dialect: Dialect): Sql {
  return sql`number, turn, coalesce(first_entry, ${dialect.firstEntry(sql`input_of`)}) AS first`;
}

export function turnOf({ number, turn, first }: TurnRow): TurnRecord {
  return { number, turn: { ...documentOf(turn), ...(first !== null && { input: valueIn(first) }) } };
}

/** Comes before the executions that the query selects are erased. */
export function* keepingInputs(dialect: Dialect, positions: Sql): Steps<void> {
  yield* run(sql`
    UPDATE agboss_turns SET first_entry = ${dialect.firstEntry(sql`input_of`)}, input_of = NULL
    WHERE input_of IN (${positions})`);
}

function valueIn(entry: string): unknown {
  return (documentOf(entry) as { readonly value?: unknown }).value;
}
