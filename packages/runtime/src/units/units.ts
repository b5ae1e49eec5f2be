import { AgbossError } from "../errors/agboss-error.js";

/** A length of time. A bare number is a type error, so no one has to guess its unit. */
export interface Duration {
  readonly milliseconds: number;
}

export interface ByteSize {
  readonly bytes: number;
}

/** An amount of US dollars. */
export interface Usd {
  readonly usd: number;
}

function amount(unit: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new AgbossError(
    "setting.invalid",
    `${unit}(…) takes a finite number, 0 or more, but got ${String(value)}.`,
  );
}

export function milliseconds(count: number): Duration {
  return { milliseconds: amount("milliseconds", count) };
}

export function seconds(count: number): Duration {
  return { milliseconds: amount("seconds", count) * 1000 };
}

export function minutes(count: number): Duration {
  return { milliseconds: amount("minutes", count) * 60_000 };
}

export function hours(count: number): Duration {
  return { milliseconds: amount("hours", count) * 3_600_000 };
}

export function days(count: number): Duration {
  return { milliseconds: amount("days", count) * 86_400_000 };
}

/** A kilobyte is 1,024 bytes. */
export function kilobytes(count: number): ByteSize {
  return { bytes: Math.floor(amount("kilobytes", count) * 1024) };
}

export function usd(dollars: number): Usd {
  return { usd: amount("usd", dollars) };
}
