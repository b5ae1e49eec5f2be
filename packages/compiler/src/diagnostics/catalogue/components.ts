import type { CatalogueSection } from "./entry.js";

export const projectCodes = {
  title: "Project and source",
  entries: {
    "config.missing-tsconfig": {
      rule: "agboss finds a project's files and options through its `tsconfig.json`.",
      fix: "Run the command in the project's folder, pass `--project <folder>`, or add a `tsconfig.json` that includes your sources and `.agboss/**/*`.",
    },
    "config.missing-manifest": {
      rule: "Decorators leave no trace in declarations, so a package of components ships the `.agboss/manifest.json` that its build writes beside them.",
      fix: "Build the package with agboss, and publish the `.agboss` folder in its output folder with the rest.",
    },
    "config.circular-references": {
      rule: "A referenced project is built first, so projects cannot reference each other in a circle.",
      fix: "Move what the projects share into one that each of them references.",
    },
    "config.typescript-version": {
      rule: "Under `tspc`, the compiler reads the syntax trees of the project's own TypeScript, which has to be version 6.",
      fix: "Install `typescript@6`, or use `agboss build`, which brings its own.",
    },
    "config.unreadable-library": {
      rule: "Components from another package are known through that package's `.agboss/manifest.json`, which has to be in a format that this compiler reads.",
      fix: "Build the package again, or upgrade agboss to the version that built it.",
    },
    "source.unresolved-name": {
      rule: "A decorator's options name something that is not declared, or whose import fails. Where types are checked, TypeScript's own error stands in for this one.",
      fix: "Check the name's spelling, and import or declare it.",
    },
    "source.too-deep": {
      rule: "TypeScript follows a chain of calls by recursion, and one expression of several hundred calls overflows its stack. A path may have up to 300 calls.",
      fix: "Split the path: end it at a node, and continue that node in a path of its own, as in `action(X).toAction(Y)`.",
    },
    "source.import-cycle": {
      rule: "Decorator options are evaluated after every module has loaded, so components may import each other. A top-level constant, or an `extends` clause, is evaluated while its module loads: in an import cycle, it can read a class that does not exist yet.",
      fix: "Move the value into the decorator, or move the constant or the class to a file outside the cycle.",
    },
  },
} as const satisfies CatalogueSection;

export const componentCodes = {
  title: "Components",
  entries: {
    "component.bad-decorator": {
      rule: "A component is a class declaration with exactly one agboss class decorator, called with its options. Only `@Injectable` classes and channel roles may be abstract.",
      fix: "Write the decorator once, with parentheses, directly above the class.",
    },
    "component.dynamic-options": {
      rule: "Options that shape the graph are read at build time, without running your code. They may use literals, constants, imports, spreads, enums and template strings. Settings such as `model` may be any expression.",
      fix: "Write the value as a literal or a `const`.",
    },
    "agent.dynamic-options": {
      rule: "An agent's options are a static object: a call or a conditional spread hides which tools, prompts and DTOs it has. Settings such as `model` may be any expression.",
      fix: "Write the options as an object literal or a `const`; share some with a plain spread.",
    },
    "component.missing-handler": {
      rule: "A component that runs code has the method of its contract: `run` for a tool, `execute` for an action, `route` for a code router, `send` for a channel, `interpret` for a code reply interpreter, `finish` for a finish with `input`.",
      fix: "Add the method.",
    },
    "component.handler-mismatch": {
      rule: "A handler takes what its decorator declares as input, and returns what it declares as output.",
      fix: "Make the method's types and the decorator's DTOs agree.",
    },
    "component.extends-node": {
      rule: "One class is one node, with generated types of its own, so a node cannot extend another node. The same holds for a reply interpreter.",
      fix: "Move the shared code to a base class without a decorator, or share an options constant.",
    },
    "component.wrong-kind": {
      rule: "A list of components holds the kind that its option names: tools in `tools`, workflows in `workflows`, services in `providers`.",
      fix: "List a class of that kind, or add the missing decorator to the class.",
    },
    "component.unlisted": {
      rule: "A PII policy, a guardrail or a budget holds only where it is listed. In a project with an application, one that is listed nowhere is a warning.",
      fix: "Add it to `piiPolicies`, `guardrails` or `budgets` of the application, or remove the class.",
    },
    "types.unexported-class": {
      rule: "The generated types refer to a flow's nodes and DTOs, and to channel roles and what they approve, by import, so their modules export them.",
      fix: "Declare the class at the top level of its file, with `export`.",
    },
    "name.kind-suffix": {
      rule: "In a workflow written as paths, a node's name is kebab-case and ends with its kind, such as `support-agent` or `chat-workflow-start`. The name keys journals, traces and the generated types. A reply interpreter's name always ends with `-reply-interpreter`.",
      fix: "Rename the node.",
    },
    "name.invalid": {
      rule: "A node's name is part of idempotency keys and of tool schemas, so it holds 1 to 100 letters, digits, hyphens and underscores.",
      fix: "Use 1 to 100 letters, digits, hyphens and underscores.",
    },
    "option.missing": { rule: "A required option is left out.", fix: "Add the option." },
    "option.unknown": {
      rule: "An option that agboss does not know is an error, since ignoring a misspelt one would change what the workflow does.",
      fix: "Correct the option's name, or remove it.",
    },
    "option.invalid": {
      rule: "An option's value is of the wrong kind, or out of its range.",
      fix: "Give a value of the kind that the message names.",
    },
    "option.no-effect": {
      rule: "Every option that is accepted is honoured, so one that could have no effect where it stands is an error. So is a handler, a lifecycle hook or a constructor parameter that would never be used.",
      fix: "Remove the option.",
    },
    "option.not-built": {
      rule: "The option, or the import, belongs to a feature that this version of agboss does not have. Building without it would silently drop what it promises.",
      fix: "Remove the option.",
    },
    "tool.name-invalid": {
      rule: "Model providers accept only letters, digits, hyphens and underscores in a tool's name. Names that begin with `answer-` are kept for an agent's answers.",
      fix: "Use only a to z, A to Z, digits, hyphens and underscores, and do not begin with `answer-`.",
    },
    "tool.name-too-long": {
      rule: "Model providers accept tool names of up to 64 characters.",
      fix: "Shorten the name.",
    },
    "tool.duplicate-name": {
      rule: "A model calls a tool by its name, so an agent's tools have distinct names.",
      fix: "List the tool once, or rename one of the two.",
    },
    "model.missing": {
      rule: "Whatever calls a model names one, itself or through its workflow's `defaults`.",
      fix: "Set `model` on the component, or a default on the workflow.",
    },
  },
} as const satisfies CatalogueSection;

export const promptCodes = {
  title: "Prompts",
  entries: {
    "prompt.missing-file": {
      rule: "Prompt files are read at build time, relative to the file that names them.",
      fix: "Create the file, or correct the path.",
    },
    "prompt.unreadable-file": {
      rule: "A prompt file is text of up to 1 MB, in UTF-8, or in UTF-16 with a byte order mark.",
      fix: "Name a text file of up to 1 MB, saved as UTF-8.",
    },
    "prompt.empty": {
      rule: "An agent has instructions: a `prompt`, `promptUrls`, or both.",
      fix: "Write the prompt.",
    },
    "prompt.unknown-variable": {
      rule: "Each `{{variable}}` in a prompt has a value in `promptVariables`. `{{item}}` is also known to the target of a `batchParallel`. A value is never filled in again, so it may hold braces.",
      fix: 'Add the variable to `promptVariables`, or correct its name. To send `{{name}}` as it stands, make that text the value: `promptVariables: { name: "{{name}}" }`.',
    },
    "prompt.input-in-instructions": {
      rule: "A prompt holds instructions only. A node's input comes in a message of its own, which keeps users' text out of the instructions and lets providers cache the prompt.",
      fix: "Remove the placeholder and refer to the field by name; declare it in `input`.",
    },
  },
} as const satisfies CatalogueSection;

export const injectionCodes = {
  title: "Injection",
  entries: {
    "di.deps-mismatch": {
      rule: "`deps` lists the constructor's parameters, in order. They are compared by identity, so a swap of two classes that look alike is caught.",
      fix: "Make `deps` and the constructor agree.",
    },
    "di.unregistered-provider": {
      rule: "Every class or token in `deps` is in the `providers` of the application or of one of its workflows.",
      fix: "Add it to `providers`.",
    },
    "di.cycle": {
      rule: "Providers are created dependencies first, so none can depend on itself, directly or through others.",
      fix: "Move what both need into a third provider.",
    },
    "di.undecorated-provider": {
      rule: "A class in `providers` has `@Injectable()`, which tells the container what its constructor takes.",
      fix: "Add `@Injectable()` to the class.",
    },
    "di.instance-provider": {
      rule: "The container creates every instance. `providers` takes classes, and values go only with an `InjectionToken`.",
      fix: "List the class itself, or declare an `InjectionToken` and write `provide(TOKEN, value)`.",
    },
    "di.conflicting-values": {
      rule: "An application has one container, so a token has one value in it.",
      fix: "Provide the token once, or use two tokens.",
    },
    "di.duplicate-token": {
      rule: "A nested workflow's providers join its parent's, so the two cannot give one token different values.",
      fix: "Provide the token in only one of the two workflows, or use two tokens.",
    },
    "di.missing-implementation": {
      rule: "A dependency on an abstract class gets the one listed provider that extends it. So does a tool that names a channel role.",
      fix: "Add an `@Injectable()` class that extends it to `providers`.",
    },
    "di.ambiguous-implementation": {
      rule: "A dependency on a class gets the one listed provider that is it or extends it. With two, the choice would be a guess.",
      fix: "List only one of them, or depend on the one you mean.",
    },
    "di.infrastructure-in-workflow": {
      rule: "Infrastructure (the `Clock`, the `IdGenerator`, a store or one of its repositories, the Temporal engine, a role's channel) serves a whole application, so a workflow cannot bring its own.",
      fix: "Move the class to `@Application({ providers })`, or to the `providers` of `createApp`.",
    },
  },
} as const satisfies CatalogueSection;
