import type { CatalogueSection } from "./entry.js";

export const dtoCodes = {
  title: "DTOs",
  entries: {
    "dto.name": {
      rule: "A DTO that travels along a path has a name ending in `Dto`, so that data and nodes are told apart in a flow. A tool's DTOs, and workflows written as transitions, are free of this rule.",
      fix: "Rename the class so that it ends in `Dto`.",
    },
    "dto.duplicate-name": {
      rule: "The DTOs on an application's flows have distinct class names. Slots, answer tools and journals go by that name.",
      fix: "Rename one of the classes, or use the same class in both places.",
    },
    "dto.not-a-dto": {
      rule: "Where data is declared, agboss needs a DTO: a class with one field decorator on each field.",
      fix: "Name a DTO class, or one of the standard DTOs of `agboss/dto`.",
    },
  },
} as const satisfies CatalogueSection;
