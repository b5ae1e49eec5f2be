import { createHash, timingSafeEqual } from "node:crypto";

const digestOf = (secret: string): Buffer => createHash("sha256").update(secret).digest();

/** Whether a header can carry the secret unchanged. */
export const isCredential = (secret: unknown): secret is string =>
  typeof secret === "string" && /^[\x21-\x7e]+$/.test(secret);

/**
 * Finds whom a presented secret belongs to, in a time that tells nothing of the secrets. Each entry is a secret and its
 * holder. An empty, unsendable or repeated secret throws a `TypeError`, which never quotes it.
 */
export function credentialLookup<Holder>(
  entries: Iterable<readonly [secret: string | undefined, holder: Holder]>,
): (presented: string | null | undefined) => Holder | undefined {
  const known = new Map<string, { digest: Buffer; holder: Holder }>();
  for (const [secret, holder] of entries) {
    const subject = `Credential ${known.size + 1}`;
    if (!secret) throw new TypeError(`${subject} is empty. If it comes from a variable, set that.`);
    if (!isCredential(secret)) throw new TypeError(`${subject} must be printable ASCII without spaces.`);
    const digest = digestOf(secret);
    const key = digest.toString("hex");
    if (known.has(key)) throw new TypeError(`${subject} repeats an earlier one. Give each caller its own.`);
    known.set(key, { digest, holder });
  }

  return (presented) => {
    if (!presented) return undefined;
    const wanted = digestOf(presented);
    let found: Holder | undefined;
    for (const { digest, holder } of known.values()) if (timingSafeEqual(digest, wanted)) found = holder;
    return found;
  };
}

/** The token in `Authorization: Bearer <token>`. */
export function bearerTokenOf(request: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}
