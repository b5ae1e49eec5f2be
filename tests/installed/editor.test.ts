import { expect, test } from "vitest";
import { ACTION, SHOP } from "../editor/shop.js";
import { openEditor } from "../editor/tsserver.js";
import { installedProject } from "./support.js";

test.each(["6.0", "5.5"])(
  "the plugin serves the project's own tsserver, of TypeScript %s",
  async (version) => {
    const tsconfig = SHOP["tsconfig.json"];
    const compilerOptions = { ...tsconfig.compilerOptions, target: "es2022" };
    const project = await installedProject(
      { ...SHOP, "tsconfig.json": { ...tsconfig, compilerOptions } },
      `typescript@${version}`,
    );
    const editor = openEditor(project.directory, project.path("node_modules/typescript/lib/tsserver.js"), []);
    expect((await editor.request("status")).version).toContain(`${version}.`);
    expect(await editor.diagnostics(ACTION)).toEqual([]);
    expect(project.read(".agboss/types.d.ts")).toContain("PriceAction");

    await editor.type(ACTION, "{ order: OrderDto }", "{ basket: OrderDto }");
    await editor.type(ACTION, "deps: [Catalog]", "deps: []");
    expect(await editor.diagnostics(ACTION)).toMatchObject([
      { code: "di.deps-mismatch", at: "[]", related: ["catalog"] },
      { code: "TS2339", at: "order" },
    ]);
    expect(await editor.request("getSupportedCodeFixes")).toContain("240000");
    expect(await editor.fix(ACTION)).toBe("Write `deps: [Catalog]`");
    await editor.type(ACTION, "input.order", "input.basket");
    expect(await editor.diagnostics(ACTION)).toEqual([]);
    expect((await editor.hover(ACTION, "input.|basket")).documentation).toBe(
      "In `shop-workflow`: produced by `order-workflow-start`.",
    );
    expect(editor.log()).not.toMatch(/agboss: .* failed/);
  },
);
