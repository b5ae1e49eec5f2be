import { expect, test } from "vitest";
import { applyDiff, fileOf, pageAt } from "../docs/pages.js";
import { folderAt, installedProject } from "./support.js";

const wordsOf = (line: string) =>
  [...line.replace(/ +#.*/, "").matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);

/** Whole lines in a row, in which `…` stands for an id. */
function patternOf(shown: string) {
  const escaped = shown.trimEnd().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("…", "\\S+")}$`, "m");
}

test("the tutorial works as it is written", async () => {
  const installer = await installedProject({});
  let folder = installer;
  let printed = { stdout: "", stderr: "" };

  async function enter(line: string) {
    const [command, ...args] = wordsOf(line);
    if (command === "cd") {
      folder = folderAt(folder.path(args[0]));
      return;
    }
    const program = command === "agboss" ? installer.path("node_modules/.bin/agboss") : command;
    const result = await folder.run(program, ...args);
    expect(result.status, `${line}\n${result.stdout}${result.stderr}`).toBe(line.endsWith("# fails") ? 1 : 0);
    printed = result;
  }

  for (const block of pageAt("docs/tutorial.md").blocks) {
    const place = `${block.page}:${block.line}`;
    const file = fileOf(block);
    if (block.language === "sh") for (const line of block.text.trimEnd().split("\n")) await enter(line);
    else if (block.language === "text")
      expect(printed.stdout + printed.stderr, place).toMatch(patternOf(block.text));
    else if (block.language === "diff") applyDiff(block, folder);
    else if (file) folder.write({ [file]: block.text });
    else expect.fail(`${place} is not a command, its output, a change or a file.`);
  }

  const { stdout } = await folder.npx("agboss", "runs", "--thread", "t-1", "--json");
  expect(stdout).toMatch(/"status": ?"finished"/);
});
