import { AgbossError, type Duration } from "@agboss/runtime";

const DEFAULT_LEASE: Duration = { milliseconds: 30_000 };

/** The value is left out of the message, since it may hold a password. */
export function invalidOption(provider: string, key: string, expected: string): AgbossError {
  return new AgbossError("setting.invalid", `\`${key}\` of ${provider} must be ${expected}.`);
}

export function leaseOf(provider: string, lease: unknown = DEFAULT_LEASE): Duration {
  const milliseconds = (lease as Partial<Duration> | null)?.milliseconds;
  if (milliseconds !== undefined && Number.isFinite(milliseconds) && milliseconds > 0) {
    return { milliseconds };
  }
  throw invalidOption(provider, "lease", "a duration above 0, such as seconds(30)");
}
