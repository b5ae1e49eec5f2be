import { expect, test } from "vitest";
import { agboss } from "../cli/agboss.js";
import { DESK, project } from "../generate/support.js";

test("a generated knowledge base is described and indexed", async () => {
  const { succeed, run, read, write, directory } = project(DESK);
  await succeed("g", "agent", "help");
  expect(await succeed("g", "rag", "faq", "--agent", "help")).toContain("help-agent searches faq-rag.");
  await succeed("g", "agent", "help", "--force");
  expect(read("src/agents/help.agent.ts")).toContain("rag: [{ use: FaqRag, mode: RagMode.Tool }]");
  expect(await succeed("describe")).toMatch(/searches +faq-rag with search-faq-tool, at most 5 results/);

  expect(await run("rag", "index")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /\[rag\.missing-folder\] The folder .*faq cannot be indexed: it does not exist/,
    ),
  });
  write({
    "knowledge/faq/returns.md": "Returns are free.",
    "knowledge/faq/logo.png": Uint8Array.of(0x89, 0),
  });
  expect(await run("rag", "index")).toEqual({
    status: 0,
    stdout:
      "faq-rag: 1 document in 1 chunk, 1 updated, 0 removed, 1 skipped\n  skipped logo.png: it is not a text file\n",
    stderr: "Indexing faq-rag: 0/2\nIndexing faq-rag: 1/2\nIndexing faq-rag: 2/2\n",
  });
  expect(JSON.parse(await succeed("rag", "index", "--rag", "faq-rag", "--json"))).toMatchObject([
    { name: "faq-rag", documents: 1, updated: 0 },
  ]);
  expect(await run("rag", "index", "--rag", "wiki")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Use faq-rag."),
  });

  if (process.platform !== "linux") return;
  const { stdout } = await agboss({ cwd: directory, terminal: true, env: { TERM: "xterm" } }, "rag", "index");
  expect(stdout).toMatch(/█{12}░{12} 1\/2 Indexing faq-rag\r/);
});
