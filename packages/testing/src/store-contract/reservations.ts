import type { CostLedgerRepository, LedgerLimit, Reservation, Standing } from "@agboss/runtime";
import { call } from "./ledger.js";
import { type Clause, expect, together, until } from "./trial.js";

const EVERYONE: LedgerLimit = { fromDay: "2030-01-01", toDay: "2030-01-31", maxNanoUsd: 100 };
const ACME: LedgerLimit = { ...EVERYONE, tenantId: "acme" };

function claim(id: string, nanoUsd: number, more?: Partial<Reservation>): Reservation {
  return { id, tenantId: "acme", day: "2030-01-31", nanoUsd, holdMs: 3_600_000, ...more };
}

async function standingIn(ledger: CostLedgerRepository): Promise<Standing | undefined> {
  return (await ledger.reserve([ACME])).standings[0];
}

export function reservations(it: Clause): void {
  it("reserves up to the limit, and gives the standing from before", async ({ ledger }) => {
    await ledger.saveAll([call("spent", { nanoUsd: 30 })]);
    const standings = [{ spentNanoUsd: 30, heldNanoUsd: 0 }];
    expect(await ledger.reserve([ACME])).toEqual({ isReserved: false, standings });
    expect(await ledger.reserve([ACME], claim("a", 71))).toEqual({ isReserved: false, standings });
    expect(await ledger.reserve([ACME], claim("b", 70))).toEqual({ isReserved: true, standings });
    expect(await standingIn(ledger)).toEqual({ spentNanoUsd: 30, heldNanoUsd: 70 });
    expect(await ledger.findSpent({})).toMatchObject({ nanoUsd: 30, calls: 1 });
  });

  it("holds a reservation to every limit, each over its own tenant and days", async ({ ledger }) => {
    await ledger.reserve([], claim("other tenant", 60, { tenantId: "globex", day: "2030-01-01" }));
    await ledger.reserve([], claim("before", 1, { day: "2029-12-31" }));
    await ledger.reserve([], claim("after", 1, { day: "2030-02-01" }));
    expect(await ledger.reserve([ACME, EVERYONE], claim("a", 50))).toEqual({
      isReserved: false,
      standings: [
        { spentNanoUsd: 0, heldNanoUsd: 0 },
        { spentNanoUsd: 0, heldNanoUsd: 60 },
      ],
    });
  });

  it("replaces a reservation by its cost, but not by a record without one", async ({ ledger }) => {
    for (const id of ["a", "b"]) await ledger.reserve([ACME], claim(id, 40));
    await ledger.saveAll([call("a", { nanoUsd: 5 }), call("b", { nanoUsd: undefined })]);
    await ledger.amendReservation(claim("a", 40));
    expect(await standingIn(ledger)).toEqual({ spentNanoUsd: 5, heldNanoUsd: 40 });
  });

  it("counts a lapsed reservation as spent, until it is renewed or removed", async ({ ledger }) => {
    await ledger.reserve([ACME], claim("a", 40, { holdMs: 50 }));
    await until(async () => (await standingIn(ledger))?.spentNanoUsd === 40);
    await ledger.amendReservation(claim("a", 30));
    expect(await standingIn(ledger)).toEqual({ spentNanoUsd: 0, heldNanoUsd: 30 });
    await ledger.amendReservation(claim("a", 30, { holdMs: 0 }));
    await until(async () => (await standingIn(ledger))?.spentNanoUsd === 30);
    await ledger.amendReservation(claim("a", 0));
    expect(await standingIn(ledger)).toEqual({ spentNanoUsd: 0, heldNanoUsd: 0 });
  });

  it("grants only those of many reservations at once that fit", async ({ ledger }) => {
    const answers = await together(30, (index) =>
      ledger.reserve([EVERYONE], claim(`call ${index}`, 10, { tenantId: `tenant ${index % 3}` })),
    );
    expect(answers.filter(({ isReserved }) => isReserved)).toHaveLength(10);
  });

  it("leaves no moment in which neither a reservation nor its cost counts", async ({ ledger }) => {
    await together(10, (index) => ledger.reserve([ACME], claim(`call ${index}`, 10)));
    const answers = await together(10, async (index) => {
      const saved = ledger.saveAll([call(`call ${index}`, { nanoUsd: 10 })]);
      return (await Promise.all([ledger.reserve([ACME], claim(`late ${index}`, 1)), saved]))[0];
    });
    const totals = answers.flatMap(({ standings }) =>
      standings.map((one) => one.spentNanoUsd + one.heldNanoUsd),
    );
    expect(totals).toEqual(Array(10).fill(100));
    expect(await standingIn(ledger)).toEqual({ spentNanoUsd: 100, heldNanoUsd: 0 });
  });
}
