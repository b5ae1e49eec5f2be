import type { RunDetails } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import type { Session } from "../session/session.js";

/** The start of a UUID, at least as long as the studio shows it. */
const SHORT_ID = /^[\da-f]{8}[\da-f-]{0,27}$/;
/** A store has no search by prefix, so only its newest runs are read. */
const PAGES = 10;
const PAGE_SIZE = 1000;

/** The run with this id in the open app, or else the only recent one whose id begins with it. */
export async function findRun(
  { app, options: { tenant } }: Session,
  id: string,
): Promise<RunDetails | undefined> {
  const exact = await app.runs.get(id, { tenant });
  if (exact || !SHORT_ID.test(id)) return exact;

  const matches: string[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < PAGES; page++) {
    const { items, next } = await app.runs.list({ tenant, limit: PAGE_SIZE, cursor });
    matches.push(...items.map(({ executionId }) => executionId).filter((whole) => whole.startsWith(id)));
    if (next === undefined) break;
    cursor = next;
  }
  const [only, another] = matches;
  if (another === undefined) return only === undefined ? undefined : app.runs.get(only, { tenant });
  throw new CommandError(
    `Several runs have an id that begins with "${id}", such as ${only} and ${another}.`,
    { code: "run.unknown", fix: "Give the whole id." },
  );
}
