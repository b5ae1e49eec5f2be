import type { LedgerLimit, Reservation, Standing } from "./records.js";

/** The rule of `CostLedgerRepository.reserve`. */
export function fitsWithin(
  limits: readonly LedgerLimit[],
  standings: readonly Standing[],
  { nanoUsd }: Reservation,
): boolean {
  return standings.every(
    ({ spentNanoUsd, heldNanoUsd }, index) =>
      spentNanoUsd + heldNanoUsd + nanoUsd <= (limits[index]?.maxNanoUsd ?? 0),
  );
}
