/** Each secret as it may stand in a message, a URL, a form or JSON, longest first. */
export function spellingsOf(secrets: readonly string[]): string[] {
  return secrets
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ "": secret }).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll("/", "\\/"),
    ])
    .sort((a, b) => b.length - a.length);
}

/** Call it before shortening a text, which could leave half of a secret. */
export function withoutSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const patterns = spellingsOf(secrets).map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.replace(new RegExp(patterns.join("|"), "g"), "[hidden]");
}
