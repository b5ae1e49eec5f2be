import type { MoneyDto } from "agboss/dto";

export function dollars(cents: number): MoneyDto {
  return { amount: (cents / 100).toFixed(2), currency: "USD" };
}
