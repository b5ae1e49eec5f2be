import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DESK, project } from "../generate/support.js";

test("a generated policy is wired once, and described", async () => {
  const { succeed } = project(DESK);
  await succeed("g", "pii-policy", "customer");
  await succeed("g", "pii-policy", "customer-pii-policy", "--force");
  expect(await succeed("describe")).toContain(
    "PII policy customer-pii-policy: replaces email, phone, postal-code, card-number,",
  );
});

test("the detectors are loaded only on demand", () => {
  const codeFrom = (imports: RegExp) => {
    const files = new Set([new URL("../../dist/index.js", import.meta.url).href]);
    let code = "";
    for (const file of files) {
      const text = readFileSync(new URL(file), "utf8");
      code += text;
      for (const [, path] of text.matchAll(imports)) files.add(new URL(path, file).href);
    }
    return code;
  };
  expect(codeFrom(/(?:from |import )"(\.[^"]+\.js)"/g).includes("isValidIBAN")).toBe(false);
  expect(codeFrom(/(?:from |import[ (])"(\.[^"]+\.js)"/g).includes("isValidIBAN")).toBe(true);
});
