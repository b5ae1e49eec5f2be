import type { Debt } from "./debt.js";

/** The debts of one strand of a flow, with those of the launches that it has left. */
export class Account {
  own: Debt[] | undefined;

  constructor(private readonly outer: Account | undefined) {}

  add(debt: Debt): void {
    (this.own ??= []).push(debt);
  }

  /** Its own that were opened after the run had that many. */
  since(mark: number): Debt[] {
    const own = this.own ?? [];
    return own.slice(own.findLastIndex(({ serial }) => serial < mark) + 1);
  }

  /** What is owed here and before the launches around, but not in their other branches. */
  owed(): Debt[] {
    return [...(this.outer?.owed() ?? []), ...(this.own?.filter(({ isOwed }) => isOwed) ?? [])];
  }
}

/** The debts of a launch's branches, which outlast the branches however those end. */
export class BranchDebts {
  private readonly byBranch = new Map<number, readonly Debt[]>();

  take(branch: number, { own }: Account): void {
    if (own) this.byBranch.set(branch, own);
  }

  of(isWanted: (branch: number) => boolean): Debt[] {
    return [...this.byBranch].flatMap(([branch, debts]) => (isWanted(branch) ? debts : []));
  }

  moveTo(account: Account, isPerItem: (branch: number) => boolean): void {
    for (const [branch, debts] of this.byBranch) {
      for (const debt of debts) {
        debt.isPerItem ||= isPerItem(branch);
        account.add(debt);
      }
    }
  }
}
