import type { CatalogueSection } from "./entry.js";

/** The codes of the errors that the runtime throws. */
export const runCodes = {
  title: "Errors at run time",
  entries: {},
} as const satisfies CatalogueSection;
