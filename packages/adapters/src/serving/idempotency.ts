import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { known, type StartedEntry } from "@agboss/core";
import {
  AgbossError,
  type Assembly,
  checkId,
  type ExecutionRecord,
  journalOf,
  readStartInput,
} from "@agboss/runtime";
import type { OfferedStart } from "./offer.js";
import type { Client } from "./principal.js";

// An idempotency key names a thread, and stands for that thread's first run. So it needs no table of its own.

const PAGE = 200;

export function threadFor(client: Client, key: string): string {
  checkId("An idempotency key", key);
  const hash = createHash("sha256").update(JSON.stringify([client?.owner ?? null, key]));
  return `key-${hash.digest("base64url")}`;
}

export function isKeyThread(thread: string): boolean {
  return /^key-[\w-]{43}$/.test(thread);
}

export async function firstRunOn(
  { store }: Assembly,
  thread: { readonly tenantId: string; readonly threadId: string },
): Promise<ExecutionRecord | undefined> {
  let oldest: ExecutionRecord | undefined;
  for (;;) {
    const page = await store.executions.list({ ...thread, limit: PAGE, cursor: oldest?.position });
    oldest = page.at(-1) ?? oldest;
    if (page.length < PAGE) return oldest;
  }
}

export async function checkSameRequest(
  app: Assembly,
  { executionId }: ExecutionRecord,
  { type }: OfferedStart,
  input: unknown,
): Promise<void> {
  const { workflow, node, start } = known(app.entrances.get(type), "an offered start");
  const { value } = readStartInput(start, input, app.validators);
  const first = (await journalOf(app, executionId))[0] as StartedEntry;
  const plain = (one: unknown): unknown => JSON.parse(JSON.stringify(one));
  if (
    isDeepStrictEqual(plain([workflow.name, node, value]), plain([first.workflow, first.start, first.value]))
  ) {
    return;
  }
  throw new AgbossError("serve.key-reused", "That idempotency key came with another start or input before.");
}

/** Requests with one key take turns. The store refuses a second run only while the first is still going. */
export class Turns {
  private readonly last = new Map<string, Promise<unknown>>();

  async take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.last.get(key) ?? Promise.resolve()).then(work, work);
    this.last.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.last.get(key) === turn) this.last.delete(key);
    }
  }
}
