import type { CatalogueSection } from "./entry.js";

/** The codes with which a command fails outside a build or a run. */
export const commandCodes = {
  title: "The command line",
  entries: {
    "cli.build-failed": {
      rule: "A command builds first when anything has changed, and never uses an older build in place of one that failed.",
      fix: "Correct the errors that were printed before it.",
    },
    "cli.no-workflow": {
      rule: "A command that describes or runs the project needs a `@Workflow` among the files that the tsconfig includes.",
      fix: "Add a workflow, correct `include`, or name another project with `--project`.",
    },
    "cli.choose-app": {
      rule: "A command acts on one application. Without any, `run` needs the start to belong to one workflow.",
      fix: "Give `--app` one of the names that the message lists.",
    },
    "cli.choose-start": {
      rule: "`chat` needs one start whose input is `WorkflowStartTextDto`, or a subclass with no other required field.",
      fix: "Name the start, as in `agboss chat question-workflow-start`. For other input, use `agboss run`.",
    },
    "cli.missing-answer": {
      rule: "`resume` takes one of `--approve`, `--reject`, `--reply` and `--answer`. Only on a terminal can it ask instead.",
      fix: "Run one of the commands that the message lists.",
    },
    "cli.nothing-to-cancel": {
      rule: "`cancel` takes a thread that has a running or a paused run.",
      fix: "Find the thread with `agboss runs`, and give `--tenant` if it has one.",
    },
    "cli.not-confirmed": {
      rule: "A fork really runs its steps, so `agboss runs fork` shows its plan and waits for a yes.",
      fix: "Answer yes, or pass `--yes`. `--dry-run` only prints the plan.",
    },
    "cli.export-failed": {
      rule: "`agboss runs export` needs an agboss in the project that makes recordings, and writes over no file but an earlier recording.",
      fix: "Upgrade the project's agboss, choose another `--out`, or pass `--force`.",
    },
    "cli.interrupted": {
      rule: "A signal stopped the command while it was loading the project or waiting for an answer. No run was changed.",
      fix: "Run the command again.",
    },
    "cli.missing-input": {
      rule: "`--input` can be left out only for a start that has no required field.",
      fix: "Give `--input` the JSON itself, `@file` to read a file, or `-` to read standard input.",
    },
    "cli.unreadable-input": {
      rule: "An input file, standard input and `.env` are UTF-8, or UTF-16 with a byte order mark. Input is at most 32 MB.",
      fix: "Check the path, which is relative to the working directory, and save the file as UTF-8.",
    },
    "cli.invalid-json": {
      rule: "Input is one JSON value, without comments or trailing commas.",
      fix: "Correct it at the line and column that the message names. If a shell takes its quotes away, use `--input @file`.",
    },
    "cli.load-failed": {
      rule: "A command that works with runs imports the built application or workflow, and the `agboss` that the project has installed. The class has to be exported, and no module may throw as it loads.",
      fix: "Read the cause. Install the project's packages, or move the work that throws into `onInit`.",
    },
    "cli.uncaught-error": {
      rule: "The project's code threw where no step could catch it: in a timer, a listener, or a promise that nothing awaits. The run is cancelled and the app is closed.",
      fix: "Await the promise, or catch the error where it is thrown.",
    },
    "cli.stalled": {
      rule: "A hook, or a module as it loads, awaits a promise, and no timer, connection or other work is left that could settle it.",
      fix: "Make every path through that code resolve or reject its promise.",
    },
  },
} as const satisfies CatalogueSection;
