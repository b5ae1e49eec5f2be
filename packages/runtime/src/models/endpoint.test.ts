import { describe, expect, it } from "vitest";
import { endpointFor, modelIdFor } from "./endpoint.js";

const failing = (code: string, words: RegExp) =>
  expect.objectContaining({
    code,
    message: expect.stringMatching(words),
    usage: undefined,
    contacted: false,
  });

describe("the endpoint, as pure configuration", () => {
  it("is OpenRouter by default", () => {
    expect(endpointFor({ OPENROUTER_API_KEY: "or-key\n", AGBOSS_MODEL_URL: "" }, "a/b")).toMatchObject({
      url: "https://openrouter.ai/api/v1/chat/completions",
      dialect: "openrouter",
      authorization: "Bearer or-key",
      local: false,
    });
  });

  it("keeps the OpenRouter key from any other URL", () => {
    const env = { OPENROUTER_API_KEY: "or-key", AGBOSS_MODEL_URL: "http://localhost:1/v1//?version=2" };
    expect(endpointFor(env, "m")).toMatchObject({
      url: "http://localhost:1/v1/chat/completions?version=2",
      dialect: "compatible",
      authorization: undefined,
      local: true,
    });
  });

  it.each([{}, { OPENROUTER_API_KEY: " " }, { AGBOSS_MODEL_KEY: "k", AGBOSS_MODEL: "m" }])(
    "names the variables when %o gives no provider",
    (env) => {
      expect(() => endpointFor(env, "m")).toThrow(
        failing(
          "model.not-configured",
          /OPENROUTER_API_KEY.*AGBOSS_MODEL_URL.*AGBOSS_MODEL_KEY.*AGBOSS_MODEL /,
        ),
      );
    },
  );

  it.each([
    { AGBOSS_MODEL_URL: "localhost:11434/hush" },
    { AGBOSS_MODEL_URL: "hush" },
    { AGBOSS_MODEL_URL: "http://localhost", AGBOSS_MODEL_KEY: "hush\nhush" },
    { AGBOSS_MODEL_URL: "http://me:hush@localhost", AGBOSS_MODEL_KEY: "hush" },
  ])("rejects %o without repeating it", (env) => {
    expect(() => endpointFor(env, "m")).toThrow(failing("model.not-configured", /^(?!.*hush)/s));
  });

  it("rejects a decision model only where it would reach OpenRouter's default", () => {
    const env = { OPENROUTER_API_KEY: "k" };
    expect(() => endpointFor(env, "typesafe/jev")).toThrow(
      failing("model.decision-unsupported", /chat model/),
    );
    expect(endpointFor({ ...env, AGBOSS_MODEL: "a/b" }, "typesafe/jev").host).toBe("openrouter.ai");
    expect(endpointFor({ AGBOSS_MODEL_URL: "http://localhost" }, "typesafe/jev").host).toBe("localhost");
  });

  it("replaces the model id", () => {
    expect(modelIdFor({ AGBOSS_MODEL: "other" }, "m")).toBe("other");
    expect(modelIdFor({ AGBOSS_MODEL: "" }, "m")).toBe("m");
  });
});
