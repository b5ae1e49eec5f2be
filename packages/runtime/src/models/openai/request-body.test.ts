import { describe, expect, it } from "vitest";
import type { ChatRequest } from "../chat-model.js";
import { endpointFor } from "../endpoint.js";
import { Reasoning } from "../reasoning.js";
import { requestBody } from "./request-body.js";

// Bodies are only built here: nothing connects.
const URLS = {
  openrouter: "https://openrouter.ai/api/v1",
  openai: "https://api.openai.com/v1",
  other: "http://localhost",
};
const BARE = { model: "m", messages: [], stream: true, stream_options: { include_usage: true } };
const budget = Reasoning.on({ budget: { tokens: 2000 } });

const bodyFor = (server: keyof typeof URLS, settings: Partial<ChatRequest>) =>
  requestBody(
    { model: "m", messages: [], tools: [], ...settings },
    endpointFor({ AGBOSS_MODEL_URL: URLS[server] }, "m"),
  );

describe("a request's body", () => {
  it.each([
    ["openrouter", { reasoning: Reasoning.modelDecides() }, {}],
    ["openrouter", { temperature: 0, maxTokens: 9 }, { temperature: 0, max_tokens: 9 }],
    ["openrouter", { reasoning: Reasoning.off() }, { reasoning: { effort: "none" } }],
    ["openrouter", { reasoning: Reasoning.on() }, { reasoning: { enabled: true } }],
    ["openrouter", { reasoning: Reasoning.on({ effort: "low" }) }, { reasoning: { effort: "low" } }],
    ["openrouter", { reasoning: budget }, { reasoning: { max_tokens: 2000 } }],
    [
      "openai",
      { maxTokens: 9, reasoning: Reasoning.off() },
      { max_completion_tokens: 9, reasoning_effort: "none" },
    ],
    ["openai", { reasoning: Reasoning.on() }, { reasoning_effort: "medium" }],
    [
      "other",
      { maxTokens: 9, reasoning: Reasoning.on({ effort: "high" }) },
      { max_tokens: 9, reasoning_effort: "high" },
    ],
  ] as const)("for %s carries %j", (server, settings, fields) => {
    expect(bodyFor(server, settings)).toStrictEqual({ ...BARE, ...fields });
  });

  it.each([
    ["openai", { reasoning: budget }],
    ["other", { reasoning: budget }],
    ["other", { temperature: NaN }],
    ["openrouter", { maxTokens: Infinity }],
  ] as const)("for %s cannot carry %o", (server, settings) => {
    expect(() => bodyFor(server, settings)).toThrow(
      expect.objectContaining({ code: "model.unsupported-setting" }),
    );
  });

  it("holds tools, and sends opaque fields back", () => {
    const tool = { name: "f", description: "d", parameters: { type: "object" } };
    const extra = { extra_content: { google: { thought_signature: "s" } } };
    const details = { reasoning_details: [{ data: "r" }] };
    const body = bodyFor("other", {
      tools: [tool],
      messages: [
        { role: "system", text: "be brief" },
        {
          role: "assistant",
          text: "",
          opaque: details,
          calls: [{ id: "c", name: "f", arguments: "{}", opaque: extra }],
        },
        { role: "tool", callId: "c", text: "ok" },
        { role: "assistant", text: "done", calls: [] },
      ],
    });
    const sent = { id: "c", type: "function", function: { name: "f", arguments: "{}" }, ...extra };
    expect(body).toStrictEqual({
      ...BARE,
      tools: [{ type: "function", function: tool }],
      messages: [
        { role: "system", content: "be brief" },
        { role: "assistant", content: null, tool_calls: [sent], ...details },
        { role: "tool", tool_call_id: "c", content: "ok" },
        { role: "assistant", content: "done" },
      ],
    });
  });
});
