import { LLMock } from "@copilotkit/aimock";
import { expect, test } from "vitest";
import { agboss } from "../cli/agboss.js";
import { DESK, project } from "../generate/support.js";

test("a generated compaction is wired in and described, and replaces no other", async () => {
  const { succeed, run, read } = project(DESK);
  await succeed("g", "compaction", "desk");
  expect(read("src/desk.workflow.ts")).toContain("compaction: DeskCompaction");
  expect(await succeed("describe")).toMatch(
    /remembers the latest turns, a queue of summaries by desk-compaction/,
  );
  expect(await run("g", "compaction", "own")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has a compaction already"),
  });

  await succeed("g", "compaction", "own", "--agent", "writer");
  const { workflows } = JSON.parse(await succeed("describe", "--json"));
  expect(workflows[0].nodes.flatMap(({ memory }) => memory ?? [])).toEqual([
    { compaction: { name: "own-compaction", strategy: "summaryQueue" } },
  ]);
});
