import { messageOf, StoreError } from "@agboss/runtime";

/** How long an operation waits for a lock that another process holds. */
export const LOCK_WAIT_SECONDS = 10;

const BUSY = /^SQLITE_(BUSY|LOCKED|PROTOCOL)/;
// A quota or a limit on file size shows as a failed write.
const FULL = /^(SQLITE_(FULL|IOERR_(WRITE|SHMSIZE))|ENOSPC|EDQUOT)$/;
const CORRUPT = /^SQLITE_(CORRUPT|NOTADB)/;
const UNAVAILABLE = /^(SQLITE_(CANTOPEN|READONLY|PERM|IOERR)|E[A-Z]+$)/;

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code);
}

export function isBusy(error: unknown): boolean {
  return BUSY.test(codeOf(error));
}

export function subjectOf(path: string): string {
  return `The SQLite database ${path}`;
}

export function storeErrorOf(path: string, cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  const subject = subjectOf(path);
  const code = codeOf(cause);
  const reason = messageOf(cause);
  if (BUSY.test(code)) {
    return new StoreError(
      "store.locked",
      `${subject} has been locked by another connection for ${LOCK_WAIT_SECONDS} seconds. ` +
        "End the transaction that is open on it, such as one in a database browser, and try again.",
      { cause },
    );
  }
  if (FULL.test(code)) {
    return new StoreError(
      "store.full",
      `${subject} cannot grow (${reason}). Free space on its disk, or raise the limit on its size, and try again.`,
      { cause },
    );
  }
  if (CORRUPT.test(code)) {
    return new StoreError(
      "store.corrupt",
      `${subject} is damaged, or is not a database (${reason}). Restore it from a backup, or give another \`path\`.`,
      { cause },
    );
  }
  if (UNAVAILABLE.test(code)) return unavailable(path, cause);
  return new StoreError("store.failed", `${subject} refused an operation: ${reason}`, { cause });
}

export function unavailable(path: string, cause: unknown): StoreError {
  return new StoreError(
    "store.unavailable",
    `${subjectOf(path)} cannot be opened for writing (${messageOf(cause)}). ` +
      "Check that `path` names a file, and that this user may write to it and to its folder.",
    { cause },
  );
}
