import type { Duration, Repositories } from "@agboss/runtime";
import { vitest } from "../vitest.js";
import { beginning } from "./beginning.js";
import { committing } from "./committing.js";
import { erasing } from "./erasing.js";
import { leases } from "./leases.js";
import { ledger } from "./ledger.js";
import { listing } from "./listing.js";
import { pauses } from "./pauses.js";
import { races } from "./races.js";
import { reservations } from "./reservations.js";
import { text } from "./text.js";
import { type Clause, Trial } from "./trial.js";

type OpenedStore = Repositories & { close?(): void | Promise<void> };

/** No test waits for a lease of this length. */
const LONG_LEASE: Duration = { milliseconds: 3_600_000 };
const TIMEOUT_MILLISECONDS = 120_000;

const SECTIONS = {
  beginning,
  committing,
  leases,
  pauses,
  listing,
  erasing,
  ledger,
  reservations,
  text,
  races,
};

/**
 * Registers the Vitest tests that a store has to pass. Each calls `open` once, for an empty store whose leases last
 * as long as `lease`, and calls its `close` at the end.
 *
 * ```ts
 * storeContract("my store", ({ lease }) => openEmptyStore(lease));
 * ```
 */
export function storeContract(
  name: string,
  open: (options: { readonly lease: Duration }) => OpenedStore | Promise<OpenedStore>,
): void {
  const it: Clause = (title, body, lease = LONG_LEASE) => {
    vitest.it(title, { timeout: TIMEOUT_MILLISECONDS }, async () => {
      const store = await open({ lease });
      try {
        await body(new Trial(store));
      } finally {
        await store.close?.();
      }
    });
  };
  vitest.describe(name, () => {
    for (const [title, register] of Object.entries(SECTIONS)) vitest.describe(title, () => register(it));
  });
}
