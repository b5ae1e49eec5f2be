import { expect } from "vitest";
import type { Files } from "../support/project.js";
import type { startNode } from "./processes.js";
import { options, PATHS, SAMPLE, tsconfigWith } from "./sample.js";

const { "src/index.ts": barrel, "src/dtos.ts": dtos } = SAMPLE;

/** The sample, and a test outside its tsconfig that prints what the app makes of a name. */
export const VITEST_FILES = {
  ...SAMPLE,
  "tsconfig.json": tsconfigWith(PATHS),
  "src/index.ts": barrel.replace(", Unused", ""),
  "src/name.ts": "export type Name = string;",
  "src/dtos.ts": `import type { Name } from "./name.js";\n${dtos.replace("name!: string", "name!: Name")}`,
  "src/plain.ts": `const sealed = (type: object) => void Object.seal(type);
/** Another library's decorator. */ @sealed export class Plain {}`,
  "test/greet.test.ts": `import { createApp, start, Workflow } from "agboss";
import { GreetAction, GreetFinish, GreetingDto, GreetStart, NameDto } from "@/index";
import { GreetWorkflow } from "@/greet.workflow.js";
import { Plain } from "../src/plain.js";
/** Declared by the test. */ @Workflow({
  name: "test-workflow",
  version: "1.0.0",
  flow: [start(GreetStart).returns(NameDto).toAction(GreetAction).returns(GreetingDto).toFinish(GreetFinish)],
})
export class TestWorkflow {}
const greeted = (workflow) => createApp(workflow)
  .then((app) => app.execute(GreetStart, { name: "Ada" }))
  .then(({ output }) => output.text, (error) => error.code);
test("greets", async () => {
  expect(Object.isSealed(Plain)).toBe(true);
  console.log("outcome:", await greeted(GreetWorkflow), "/", await greeted(TestWorkflow));
});`,
};

/** Changes one kind of dependency after another, under a running `vitest --watch`. */
export async function followChanges(vitest: ReturnType<typeof startNode>, write: (files: Files) => void) {
  const outcomeAfter = async (files: Files) => {
    write(files);
    const printed = await vitest.until(/(Waiting|Watching) for file changes/);
    return /^outcome: (.*)$/m.exec(printed)?.[1] ?? printed;
  };
  const greeted = "Hello, Ada / Hello, Ada";
  expect(await outcomeAfter({})).toBe(greeted);
  expect(await outcomeAfter({ "src/options.ts": options(2) })).toBe("dto.invalid / dto.invalid");
  expect(
    await outcomeAfter({ "src/dtos.ts": VITEST_FILES["src/dtos.ts"].replace(": MAX_LENGTH", ": 5") }),
  ).toBe(greeted);
  expect(await outcomeAfter({ "src/chat.prompt.md": "Be kind." })).toBe(greeted);
  expect(await outcomeAfter({ "src/chat.prompt.md": undefined })).toMatch(/^prompt\.\S+ \/ Hello, Ada$/);
  expect(await outcomeAfter({ "src/chat.prompt.md": "Be back." })).toBe(greeted);
  expect(await outcomeAfter({ "src/name.ts": "export type Name = number;" })).toMatch(/^dto\.\S+ \/ dto\./);
}
