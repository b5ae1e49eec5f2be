import { messageOf, StoreError } from "@agboss/runtime";
import type { Address } from "./address.js";

/** How long an operation is tried again while its failure may pass. */
export const RETRY_SECONDS = 20;

// By SQLSTATE: a lost connection, a deadlock or a failure to serialize, too many connections, a timeout, a restart,
// and a primary that has become a standby.
const TRANSIENT = /^(08...|40001|40P01|53300|55P03|57014|25P03|57P0[1235]|25006)$/;
// A login, a database, a schema or a privilege.
const REFUSED = /^(28...|3D000|3F000|42501|57P04)$/;

/** What pg threw, without the password, and without the details, which may quote a row. */
export class DriverError extends Error {
  override name = "DriverError";
  /** The SQLSTATE, or a code of Node's such as `ECONNREFUSED`. */
  readonly code: string | undefined;
  readonly isTransient: boolean;

  constructor(thrown: unknown, address: Address) {
    // Node gathers the failures of a host's several addresses in an error that has no message.
    const first: unknown = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
    super(address.redact(messageOf(first)));
    const { code, severity } = Object(first) as { code?: string; severity?: string };
    this.code = code;
    // Only what the server says has a severity. All else is the connection's failure.
    this.isTransient = severity === undefined || TRANSIENT.test(code ?? "");
  }
}

export function storeErrorOf({ subject }: Address, cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  const reason = messageOf(cause);
  const { code = "", isTransient = false } = cause instanceof DriverError ? cause : {};
  if (isTransient || REFUSED.test(code)) {
    const fix = isTransient
      ? "Check that the server is running, and that `url` is right."
      : "Check the user, the password and the database in `url`, and that the user may create and write tables there.";
    return new StoreError("store.unavailable", `${subject} is not available (${reason}). ${fix}`, { cause });
  }
  if (code === "53100") {
    return new StoreError(
      "store.full",
      `${subject} cannot grow (${reason}). Free space on the server, and try again.`,
      { cause },
    );
  }
  if (code === "XX001" || code === "XX002") {
    return new StoreError("store.corrupt", `${subject} is damaged (${reason}). Restore it from a backup.`, {
      cause,
    });
  }
  return new StoreError("store.failed", `${subject} refused an operation: ${reason}`, { cause });
}
