export type Headers = Readonly<Record<string, string | string[] | undefined>>;

/** The wait that a response asks for. */
export function retryAfterMs(headers: Headers, now: number): number | undefined {
  const [milliseconds = ""] = [headers["retry-after-ms"]].flat();
  const [after = ""] = [headers["retry-after"]].flat();
  const amount = /^\d+(\.\d+)?$/;
  if (amount.test(milliseconds)) return Number(milliseconds);
  if (amount.test(after)) return Number(after) * 1000;
  // Date.parse alone would take "-1" for a date.
  const date = /^[a-z]{3}/i.test(after) ? Date.parse(after) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
