import { readdirSync } from "node:fs";
import { build, check } from "agboss/compiler";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { edited, SHOP } from "./shop.js";
import { builtProject, outputOf, partsOf, rebuild } from "./support.js";

test("check writes nothing, and neither does a second build", () => {
  const project = tempProject(SHOP);
  expect(check({ project: project.directory }).diagnostics).toEqual([]);
  expect(readdirSync(project.directory).sort()).toEqual([
    "node_modules",
    "package.json",
    "src",
    "tsconfig.json",
  ]);

  expect(rebuild(project).written).toEqual(
    expect.arrayContaining([
      ".agboss/manifest.json",
      ".agboss/types.d.ts",
      "dist/shop.js",
      "dist/shop.js.map",
    ]),
  );
  expect(rebuild(project).written).toEqual([]);
});

test("a failed build leaves the last good output byte for byte", () => {
  const project = builtProject(SHOP);
  const good = outputOf(project);
  const mistakes = {
    TS1005: edited(SHOP["src/charge.ts"], ["execute() {", "execute( {"]),
    TS2322: `${SHOP["src/charge.ts"]}export const count: number = "one";`,
    "name.kind-suffix": edited(SHOP["src/charge.ts"], ['"charge-action"', '"charge"']),
  };
  for (const [code, text] of Object.entries(mistakes)) {
    project.write({ "src/charge.ts": text, "src/support.prompt.md": "A prompt that must not be written." });
    const { ok, written, diagnostics } = build({ project: project.directory });
    expect({ ok, written }).toEqual({ ok: false, written: [] });
    expect(diagnostics.map((one) => one.code)).toContain(code);
    expect(outputOf(project)).toEqual(good);
  }
});

test("the output does not depend on the project's folder", () => {
  // The build record holds the times at which this copy's files were changed.
  const [first, second] = [builtProject(SHOP), builtProject(SHOP)].map((project) =>
    Object.entries(outputOf(project)).filter(([name]) => !name.endsWith("build.json")),
  );
  expect(first).toEqual(second);
});

test("the schema of a DTO that is gone is removed", () => {
  const extra = `import { Text } from "agboss/dto"; export class NoteDto { @Text() text!: string; }`;
  const project = builtProject({ ...SHOP, "src/note.ts": extra });
  const before = readdirSync(project.path(".agboss/schemas"));
  expect(before).toContain("NoteDto.json");

  project.write({ "src/note.ts": undefined });
  rebuild(project);
  expect(readdirSync(project.path(".agboss/schemas"))).toEqual(
    before.filter((name) => name !== "NoteDto.json"),
  );
});

test("the order of paths, routes and cases changes neither the graph nor its hash", () => {
  const project = builtProject(SHOP);
  const { graph, graphHash } = partsOf(project).Shop;

  project.write({
    "src/shop.ts": edited(
      SHOP["src/shop.ts"],
      ["[order, chat]", "[chat, order]"],
      ["(charge, refuse)", "(refuse, charge)"],
      ["(paid, refused)", "(refused, paid)"],
      ["oneOf(ReceiptDto, RefusalDto)", "oneOf(RefusalDto, ReceiptDto)"],
    ),
    "src/size.ts": edited(SHOP["src/size.ts"], [
      "[ChargeAction, RefuseAction]",
      "[RefuseAction, ChargeAction]",
    ]),
  });
  rebuild(project);
  expect(partsOf(project).Shop.graph).toEqual(graph);
  expect(partsOf(project).Shop.graphHash).toBe(graphHash);

  project.write({ "src/shop.ts": edited(SHOP["src/shop.ts"], ["onError(DeclinedError", "onError(Error"]) });
  rebuild(project);
  expect(partsOf(project).Shop.graphHash).not.toBe(graphHash);
});
