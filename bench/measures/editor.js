import { builtLargeProject } from "../large-project.js";

const SIZE = 500;
const MOST_ADDED_MS = 50;
const EDITS = {
  handler: "a handler's body",
  options: "a decorator's options",
  input: "a node's `input`, and so its types",
  dto: "a DTO",
  flow: `the flow of all ${SIZE}`,
};

export default {
  rounds: 2,
  seconds: 70,
  entries: (stage) => [
    {
      case: "editor",
      contender: "agboss",
      prepare() {
        const project = builtLargeProject(stage, SIZE);
        const [warmUp, edits] = stage.isQuick ? [0, 2] : [10, 14];
        return () => stage.sample("editor", { project, warmUp, edits });
      },
    },
  ],
  facts: Object.entries(EDITS).map(([kind, what]) => ({
    label: `Editor diagnostics, ${SIZE} components, after an edit of ${what}`,
    target: `under ${MOST_ADDED_MS} ms added`,
    describe: (of) =>
      `${of.text("editor", "agboss", `${kind} added wall`, "ms")} added to ${of.text("editor", "agboss", `${kind} plain wall`, "ms")}`,
    isReached: (of) => of.median("editor", "agboss", `${kind} added wall`) < MOST_ADDED_MS,
  })),
};
