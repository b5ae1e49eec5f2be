import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished, test } from "vitest";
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

test("a summary that a scripted server cuts short is asked for again, of the profile's model", async () => {
  const server = new LLMock({ port: 0, host: "127.0.0.1" });
  const isRetry = ({ messages }) => messages.at(-1).content.includes("half the length");
  server.on({ model: "local/cheap", predicate: isRetry }, { content: "They said hello." });
  server.on({ model: "local/cheap" }, { content: "They s", finishReason: "length" });
  server.on({ predicate: () => true }, { content: "Done" });
  await server.start();
  onTestFinished(() => server.stop());

  const { directory: cwd, succeed } = project({
    ...DESK,
    "src/desk.workflow.ts": DESK["src/desk.workflow.ts"]
      .replace("{ start,", "{ Compaction, CompactionStrategy, start,")
      .replace('version: "1",', 'version: "1", uncompactedTurns: 0, compaction: Brief,')
      .replace(
        "@Workflow",
        `@Compaction({
          name: "brief-compaction",
          strategy: CompactionStrategy.SingleSummary,
          model: "local/dear",
          turnsBetweenCompactions: 1,
        })
        export class Brief {}
        @Workflow`,
      ),
    "profiles/desk-workflow/cheap.yaml":
      "version: 2\ncompactions:\n  brief-compaction: { model: local/cheap }\n",
  });
  await succeed("build");
  for (const text of ["hello", "again"]) {
    const args = ["--input", JSON.stringify({ text }), "--thread", "t", "--profile", "cheap"];
    const env = { AGBOSS_MODEL_URL: `${server.url}/v1` };
    const { status, stderr } = await agboss({ cwd, env }, "run", "ask-workflow-start", ...args);
    expect(status, stderr).toBe(0);
  }
  const requests = server.getRequests().map(({ body }) => body);
  expect(requests.map(({ model }) => model)).toEqual([
    "local/small",
    "local/cheap",
    "local/cheap",
    "local/small",
  ]);
  expect(requests[3].messages[1].content).toContain("They said hello.");
});
