import { InMemoryFileSystemHost } from "ts-morph";
import ts from "typescript";
import type { Generator } from "../generator.js";
import { pascalCase } from "../name.js";
import { api, apiType } from "../source/imports.js";
import { optionLines } from "../source/new-module.js";
import type { Survey } from "../survey.js";
import { chosenWorkflow } from "../wiring/placement.js";
import { giveToAgent } from "../wiring/tools.js";

export const tool: Generator = {
  kind: "tool",
  takes: ["agent"],
  run(request) {
    const { name, plan, survey } = request;
    const workflow = chosenWorkflow(request);
    const folder = `${workflow.folder}/tools`;
    const bare = pascalCase(name.stem);
    // A tool's class goes without its kind, unless it would then hide a global such as `Date`.
    const declared = plan.declare(
      bare in globalThis ? name.className : bare,
      `${folder}/${name.file}`,
      name.full,
    );
    const input = plan.declare(`${bare}Query`, `${folder}/${name.stem}.dto`);
    const output = plan.declare(`${bare}Result`, `${folder}/${name.stem}.dto`);

    plan.module([input, output], (use) => {
      const text = use({ name: "Text", from: "agboss/dto" });
      return `
export class ${input.name} {
  @${text}({ prompt: "what to ask the tool" })
  query!: string;
}

export class ${output.name} {
  @${text}({ prompt: "what the tool found" })
  answer!: string;
}`;
    });
    plan.module([declared], (use) => {
      const options = optionLines({
        name: `"${name.full}"`,
        description: `"Answers a ${name.words} query"`,
        input: use(input),
        output: use(output),
      });
      return `
@${use(api("Tool"))}(${options})
export class ${declared.name} implements ${use(apiType("ToolHandler"))}<${input.name}, ${output.name}> {
  run({ query }: ${input.name}): ${output.name} {
    // Do the work of this tool here. Calls to other systems belong in a service, listed in deps.
    return { answer: \`Nothing is known about \${query}.\` };
  }
}`;
    });

    giveToAgent([{ declared, name: name.full }], workflow, request);
    if (!canHoldTest(`${folder}/${name.file}.test.ts`, survey)) {
      plan.notes.push("No test was written: vitest is not installed, and the build would compile the test.");
      return;
    }
    plan.test(`${folder}/${name.file}`, (use) => {
      const [expect, test] = ["expect", "test"].map((one) => use({ name: one, from: "vitest" }));
      return `
${test}("${name.full} says when it knows nothing", async () => {
  const tool = await ${use({ name: "testTool", from: "agboss/testing" })}(${use(declared)});

  const result = await tool.run({ query: "this" });

  ${expect}(result).toEqual({ answer: "Nothing is known about this." });
});`;
    });
  },
};

/** A test that imports a missing vitest breaks the build, unless the tsconfig leaves it out. */
function canHoldTest(path: string, { directory, compiled }: Survey): boolean {
  const { configFile } = compiled.compilation.location;
  if (ts.resolveModuleName("vitest", path, compiled.config.options, ts.sys).resolvedModule) return true;
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const { exclude = [] } = (ts.getParsedCommandLineOfConfigFile(configFile, {}, host)?.raw ?? {}) as {
    exclude?: string[];
  };
  const files = new InMemoryFileSystemHost();
  files.writeFileSync(path.slice(directory.length), "");
  return files.globSync(exclude.map((pattern) => `/${pattern.replace(/^\.\//, "")}`)).length > 0;
}
