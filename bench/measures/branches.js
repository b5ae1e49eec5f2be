import { branches } from "../projects.js";

export default {
  rounds: 3,
  seconds: 12,
  entries: (stage) =>
    ["agboss", "typescript"].map((checker) => ({
      case: "branches",
      contender: checker,
      prepare() {
        const project = stage.project(branches(60));
        return () => stage.sample("check", { project, checker });
      },
    })),
  facts: [
    {
      label: "Checking 60 two-way branches in a row",
      describe: (of) =>
        `${of.text("branches", "agboss", "wall", "ms")}; TypeScript alone takes ${of.text("branches", "typescript", "wall", "ms")}`,
    },
  ],
};
