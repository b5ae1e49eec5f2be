import { check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { builtProject, partsOf } from "./support.js";

const agent = (name: string, options: object) =>
  `@Agent({ name: "${name}", model: "test/chat", ...${JSON.stringify(options)} }) export class ${name} {}`;
const sourceOf = (agents: Record<string, object>) =>
  [
    `import { Agent } from "agboss";`,
    ...Object.entries(agents).map(([name, options]) => agent(name, options)),
  ].join("\n");

const TEXT = "  Café rules:\n\t- two  spaces \n\n\n- end ";
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test("a prompt is the same text and hash however its file was saved", () => {
  const files = {
    Plain: TEXT,
    Marked: `\uFEFF${TEXT}`,
    Windows: `${TEXT}\n`.replaceAll("\n", "\r\n"),
    Padded: `\n \t\n${TEXT}\n  \n\n`,
    Decomposed: TEXT.normalize("NFD"),
    LittleEndian: utf16(TEXT),
    BigEndian: utf16(TEXT).swap16(),
  };
  const entries = Object.entries(files);
  const parts = partsOf(
    builtProject({
      ...Object.fromEntries(entries.map(([name, content]) => [`src/é ${name}.md`, content])),
      "src/agents.ts": sourceOf({
        ...Object.fromEntries(entries.map(([name]) => [name, { promptUrls: [`./é ${name}.md`] }])),
        Inline: { prompt: `\uFEFF\r\n${TEXT.normalize("NFD")}\r\n` },
        Other: { prompt: TEXT.trim() },
      }),
    }),
  );
  for (const name of [...Object.keys(files), "Inline"]) {
    expect(parts[name], name).toMatchObject({ prompt: TEXT, promptHash: parts.Plain.promptHash });
  }
  expect(parts.Other.promptHash).not.toBe(parts.Plain.promptHash);
});

test("the inline prompt and each file are joined by one blank line, and a blank file adds none", () => {
  const codeLike = "`${process.exit(1)}` '\"\\ */ \u2028 </script>";
  const project = builtProject({
    "src/first.md": "\n\nFirst.\n\n",
    "src/blank.md": " \r\n",
    "src/last.md": codeLike,
    "src/agents.ts": sourceOf({
      Joined: { promptUrls: ["./first.md", "./blank.md", "./last.md"], prompt: "Inline.\n" },
    }),
  });
  expect(partsOf(project).Joined.prompt).toBe(`Inline.\n\nFirst.\n\n${codeLike}`);
});

test("mistakes in prompt files are placed and explained, whatever the encoding", () => {
  const { directory } = tempProject({
    "src/a.md": "\uFEFFOne\r\nTwo {{a}}",
    "src/b.md": utf16("Café {{b}}"),
    "src/huge.md": "a".repeat(1024 * 1024 + 1),
    "src/unmarked.md": Buffer.from("No mark", "utf16le"),
    "src/prompts.ts": sourceOf({
      Reader: { promptUrls: ["./a.md", "./b.md", "./huge.md", "./unmarked.md"] },
    }),
  });
  expect(check({ project: directory }).diagnostics).toMatchObject([
    { code: "prompt.unknown-variable", file: "src/a.md", line: 2, column: 5, excerpt: "Two {{a}}" },
    { code: "prompt.unknown-variable", file: "src/b.md", line: 1, column: 6, excerpt: "Café {{b}}" },
    { code: "prompt.unreadable-file", message: expect.stringContaining("larger than 1 MB") },
    { code: "prompt.unreadable-file", message: expect.stringContaining("not text") },
  ]);
});
