/** Where a `configSchema` refers to the conventional keys. Nothing is fetched from there. */
export const CONVENTIONS_ID = "https://agentcompose.dev/schemas/config.json";

const text = { type: "string" } as const;
const uri = { type: "string", format: "uri" } as const;
const amount = { type: "number", minimum: 0 } as const;
const count = { type: "integer", minimum: 1 } as const;
const closed = { type: "object", additionalProperties: false } as const;
const secret = { ...closed, required: ["secretRef"], properties: { secretRef: text } } as const;

/** The conventional configuration keys. Both their validation and their types come from here. */
export const CONVENTIONS = {
  SecretRef: secret,
  Provider: { ...closed, properties: { kind: text, model: text, baseUrl: uri, apiKey: secret } },
  SystemPrompt: text,
  Sampling: {
    ...closed,
    properties: { temperature: amount, topP: { ...amount, maximum: 1 }, maxOutputTokens: count },
  },
  ToolGrant: {
    type: "object",
    required: ["type"],
    properties: { type: text, name: text, url: uri, command: text, apiKey: secret },
  },
  ResourceRef: { ...closed, required: ["uri"], properties: { uri, name: text, mimeType: text } },
  Limits: { ...closed, properties: { maxBudgetUsd: amount, maxTokens: count, timeoutSeconds: count } },
} as const;
