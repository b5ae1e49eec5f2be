export interface CatalogueEntry {
  /** The rule, and why it matters. */
  readonly rule: string;
  /** What to try. A diagnostic may give more exact advice in its place. */
  readonly fix: string;
}

export interface CatalogueSection {
  readonly title: string;
  readonly entries: Readonly<Record<string, CatalogueEntry>>;
}
