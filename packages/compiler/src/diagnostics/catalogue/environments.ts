import type { CatalogueSection } from "./entry.js";

export const environmentCodes = {
  title: "Environments and profiles",
  entries: {
    "environment.contract-value": {
      rule: "The class in `environment` only lists fields and their types. It is never instantiated, so a value or a method in it would be lost.",
      fix: "Declare the field as `readonly name!: Type`, and give its value in each environment's file.",
    },
    "environment.missing-file": {
      rule: "An application with an `environment` class has at least one `environments/<name>.environment.ts` beside its file, and each exports `const environment`.",
      fix: "Run `agboss generate environment dev`, or use `EmptyEnvironment`.",
    },
    "environment.missing-field": {
      rule: "Every environment gives every field of the class that is not optional.",
      fix: "Add the field to the file, or mark it optional in the class.",
    },
    "environment.unknown-field": {
      rule: "An environment gives only the fields that the class declares, since components can read no others.",
      fix: "Declare the field in the class, or remove it.",
    },
    "environment.type-mismatch": {
      rule: "A value fits its field's type. `env` gives a string, `env.integer` a number, `env.flag` a boolean and `secret` a `Secret`; the `.optional` forms may give `undefined`.",
      fix: "Use the reader or the value that fits, or change the field's type.",
    },
    "environment.misplaced-reader": {
      rule: "`env` and `secret` read nothing until an app starts in that environment. So they can be a field's value, or stand in its lists and objects, but nothing can be computed from them.",
      fix: "Give the variable a field of its own, and read that from `ApplicationContext.environment`.",
    },
    "profile.invalid-yaml": {
      rule: "A profile is one YAML document of at most 1 MB, in UTF-8 or in UTF-16 with a byte order mark. Its aliases may expand to 10,000 values.",
      fix: "Correct the YAML at this place. Indent with spaces, and write a long prompt as a block after `|`.",
    },
    "profile.invalid-name": {
      rule: "A profile has its file's name, which `profile` may repeat. `base` selects no profile, so none can have that name.",
      fix: "Rename the file, or correct `profile`.",
    },
    "profile.unknown-workflow": {
      rule: "A profile is `profiles/<workflow>/<profile>.yaml`, where the folder has the `name` of one of the project's own workflows.",
      fix: "Rename the folder, or move the file.",
    },
    "profile.unknown-component": {
      rule: "A profile names components that its workflow runs itself. Those of a nested workflow belong in that workflow's profile.",
      fix: "Use the `name` in the component's decorator.",
    },
    "profile.not-overridable": {
      rule: "A profile changes models and prompts. The flow, its routes and its limits are proved at build time, and are the same under every profile.",
      fix: "Remove the key, and make the change in the source.",
    },
  },
} as const satisfies CatalogueSection;

export const selectionCodes = {
  title: "Choosing an environment and a profile",
  entries: {
    "environment.missing-variables": {
      rule: "At startup, each variable that the chosen environment reads without a default is set and not empty. The error names them all, and any that are invalid.",
      fix: "Set them in the process's environment, or in `.env` for the `agboss` command.",
    },
    "environment.invalid-value": {
      rule: "At startup, a variable of `env.integer` holds a whole number, and one of `env.flag` holds `true`, `false`, `1` or `0`.",
      fix: "Correct the variables that the message names. It leaves out their values, which may be secret.",
    },
    "environment.unknown": {
      rule: "`env` and `--env` name one of the application's environment files. The default is `dev`.",
      fix: "Choose one that the message lists, or add it with `agboss generate environment <name>`.",
    },
    "profile.unknown": {
      rule: "`profile` and `--profile` name `base`, or a profile that at least one workflow of the app has.",
      fix: "Choose one that the message lists, or add `profiles/<workflow>/<profile>.yaml` and build.",
    },
  },
} as const satisfies CatalogueSection;
