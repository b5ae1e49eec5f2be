import { messageOf } from "@agboss/runtime";
import { DeliveryError } from "../delivery.js";

/** The codes with which a request fails before any of it is sent. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^ERR_(TLS|SSL_WRONG)/;

export function networkFault(error: unknown): DeliveryError {
  const cause = (error as Error).cause ?? error;
  const { code = messageOf(cause), syscall } = cause as NodeJS.ErrnoException;
  return syscall === "connect" || NEVER_CONNECTED.test(code)
    ? new DeliveryError("unsent", `its \`url\` cannot be reached (${code}).`)
    : new DeliveryError("unknown", `the connection was lost (${code}).`);
}

export async function statusFault(response: Response, hasSession: boolean): Promise<DeliveryError> {
  const { status } = response;
  const body = (await response.text().catch(() => "")).trim();
  // The protocol has 404 for a session that has expired. Servers that follow the SDK's examples answer 400.
  const hasExpired =
    hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(body)));
  const advice =
    status === 401 || status === 403
      ? " Check its `headers`."
      : status === 404 && !hasSession
        ? " Check its `url`."
        : "";
  const said = body === "" || body.startsWith("<") ? "" : ` It said: ${body}`;
  return new DeliveryError(
    hasExpired ? "unsent" : status < 500 ? "refused" : "unknown",
    `it answered HTTP ${status}.${advice}${said}`,
  );
}
