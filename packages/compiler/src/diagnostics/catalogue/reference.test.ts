import { expect, it } from "vitest";
import { CATALOGUE } from "./index.js";

const GENERATOR = "packages/compiler/src/diagnostics/catalogue/reference.test.ts";

it("gives each code one entry", () => {
  const codes = CATALOGUE.flatMap(({ entries }) => Object.keys(entries));
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

it("is what docs/errors.md holds", async () => {
  const anchorOf = (title: string) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const blocks = [
    `<!-- Generated from the catalogue by ${GENERATOR}.\n     To refresh it: npx vitest run --project units catalogue/reference --update -->`,
    "# Errors",
    "Every diagnostic and every error has a stable code. `agboss explain <code>` prints its entry. Codes such as `TS2322` are TypeScript's own.",
    CATALOGUE.map(({ title }) => `- [${title}](#${anchorOf(title)})`).join("\n"),
    ...CATALOGUE.flatMap(({ title, entries }) => [
      `## ${title}`,
      ...Object.entries(entries).flatMap(([code, { rule, fix }]) => [
        `### \`${code}\``,
        rule,
        `**Fix:** ${fix}`,
      ]),
    ]),
  ];
  await expect(`${blocks.join("\n\n")}\n`).toMatchFileSnapshot("../../../../../docs/errors.md");
});
