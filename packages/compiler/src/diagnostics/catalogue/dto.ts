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
    "dto.undecorated-field": {
      rule: "Every field of a DTO has a field decorator. Types are gone at run time, so a field without one could be neither validated nor shown to a model.",
      fix: "Add the decorator that fits the field's type, such as `@Text()`.",
    },
    "dto.not-plain-data": {
      rule: "A DTO is never instantiated: its values are object literals, which are stored as JSON. So it has public fields and nothing else: no method, accessor, constructor, initialiser or type parameter.",
      fix: "Move behaviour to a function or a service, and give initial values with the `default` option.",
    },
    "dto.field-type-mismatch": {
      rule: "A field's type is exactly what its decorator validates. `optional: true` goes with `name?:`, and `nullable: true` with `| null`.",
      fix: "Change the decorator or the type so that they agree.",
    },
    "dto.bad-decorator": {
      rule: "A field has exactly one field decorator, called with parentheses.",
      fix: "Write one decorator, such as `@Text()`. For a list, put the element's decorator inside: `@ListOf(Email)`.",
    },
    "dto.empty-range": {
      rule: "A field's lower bound is not above its upper bound, or no value would be valid.",
      fix: "Correct one of the two bounds.",
    },
    "dto.invalid-pattern": {
      rule: "A `pattern` goes into JSON Schema, which reads it as a Unicode regular expression and has no flags.",
      fix: "Correct the pattern. In place of the `i` flag, list both cases: `[a-zA-Z]`.",
    },
    "dto.invalid-choices": {
      rule: "`@OneOf` lists one or more distinct strings or numbers, and `@OneOfDto` two or more distinct DTOs.",
      fix: "List each choice once.",
    },
    "dto.invalid-default": {
      rule: "A field's `default` is a valid value of that field.",
      fix: "Correct the default, or the rule that it breaks.",
    },
    "dto.invalid-example": {
      rule: "A field's `example` is a valid value of that field, since models copy it.",
      fix: "Correct the example, or the rule that it breaks.",
    },
    "dto.optional-with-default": {
      rule: "A field with a `default` may be left out, and always has a value once validated, so it is not also `optional`.",
      fix: "Remove `optional` and declare the field as `name!:`, or remove `default`.",
    },
    "dto.endless-nesting": {
      rule: "A DTO may contain itself only where the nesting can end: in an optional or nullable field, a list that may be empty, a record, or a union with another alternative.",
      fix: "Make the field optional or nullable.",
    },
    "dto.reserved-field": {
      rule: "A field cannot be named `__proto__`: in an object literal, that name sets the prototype and holds no data.",
      fix: "Rename the field.",
    },
  },
} as const satisfies CatalogueSection;
