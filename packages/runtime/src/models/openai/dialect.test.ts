import { expect, it } from "vitest";
import { dialectAt } from "./dialect.js";

it("knows a service by its whole host", () => {
  const hosts = ["openrouter.ai", "api.openai.com", "api.openai.com.example", "localhost:8080"];
  expect(hosts.map(dialectAt)).toEqual(["openrouter", "openai", "compatible", "compatible"]);
});
