import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { expect } from "vitest";
import { agboss } from "../cli/agboss.js";
import { type Files, REPOSITORY, tempProject, TSCONFIG } from "../support/project.js";

/** The text of every file under a folder, by its path from there. Links are not followed. */
export function filesIn(folder: string, root = folder): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      const name = relative(root, path).split(sep).join("/");
      if (entry.isDirectory()) return Object.entries(filesIn(path, root));
      return entry.isFile() ? [[name, readFileSync(path, "utf8")]] : [];
    }),
  );
}

/** Under these settings an import that a generator leaves unused is an error too. */
export const STRICT = {
  ...TSCONFIG,
  compilerOptions: {
    ...TSCONFIG.compilerOptions,
    noUnusedLocals: true,
    noUnusedParameters: true,
    verbatimModuleSyntax: true,
  },
  exclude: ["src/**/*.test.ts"],
};

export function project(files: Files) {
  const made = tempProject({ "tsconfig.json": STRICT, ...files });
  const run = (...args: string[]) => agboss({ cwd: made.directory }, ...args);
  return {
    ...made,
    run,
    files: () => filesIn(made.directory),
    /** Runs a command that has to succeed, and gives what it printed. */
    async succeed(...args: string[]) {
      const { status, stdout, stderr } = await run(...args);
      expect(status, stdout + stderr).toBe(0);
      return stdout;
    },
  };
}

const example = join(REPOSITORY, "examples/orders");
export const ORDERS = {
  ...filesIn(join(example, "src"), example),
  "order.json": readFileSync(join(example, "order.json"), "utf8"),
};

/** Components for flows to be made of. */
export const PARTS = `import { Agent, WorkflowFinish, WorkflowStart } from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({ name: "ask-workflow-start", input: WorkflowStartTextDto })
export class Ask {}

@Agent({ name: "writer-agent", prompt: "Write.", model: "local/small" })
export class Writer {}

const shared = { prompt: "Edit.", model: "local/small" };

@Agent({ ...shared, name: "editor-agent" })
export class Editor {}

@WorkflowFinish({ name: "done-workflow-finish", output: WorkflowFinishTextDto })
export class Done {}
`;

export const DESK = {
  "src/parts.ts": PARTS,
  "src/desk.workflow.ts": `import { start, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { Ask, Done, Writer } from "./parts.js";

@Workflow({
  name: "desk-workflow",
  version: "1",
  flow: [start(Ask).returns(WorkflowStartTextDto).toAgent(Writer).toFinish(Done)],
})
export class Desk {}
`,
};
