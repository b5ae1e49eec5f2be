import { expect, test } from "vitest";
import { DESK, ORDERS, project } from "./support.js";

test("a model provider is listed beside the defaults, and `describe` shows them", async () => {
  const { succeed, read } = project(ORDERS);
  await succeed("g", "model-provider", "big-co");
  await succeed("g", "model-provider", "local");
  expect(read("src/model-providers/big-co.model-provider.ts")).toContain('apiKey: "BIG_CO_API_KEY"');

  expect(await succeed("describe")).toContain("model provider big-co-model-provider (chat): big-co-*\n");
  const { modelProviders } = JSON.parse(await succeed("describe", "--json"));
  expect(modelProviders.map(({ className }) => className).sort()).toEqual([
    "BigCoModelProvider",
    "DecisionsModelProvider",
    "LocalModelProvider",
    "OpenRouterModelProvider",
  ]);
  expect(read(".agboss/manifest.json")).not.toContain("BIG_CO");
});

test("without an application, it says where to list the provider", async () => {
  expect(await project(DESK).succeed("g", "model-provider", "local")).toContain("or of createApp");
});
