// The contract's own JSON Schemas. They are outside test data, so every check that needs them can be skipped.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect } from "vitest";
import { REPOSITORY } from "../support/project.js";

const { AGBOSS_TEST_DATA } = process.env;
export const PUBLIC_DATA = resolve(REPOSITORY, AGBOSS_TEST_DATA ?? ".", "agentcompose");
export const hasPublicSchemas = AGBOSS_TEST_DATA !== undefined && existsSync(PUBLIC_DATA);

export const publicFile = (path: string) => JSON.parse(readFileSync(join(PUBLIC_DATA, path), "utf8"));

const ajv = new Ajv2020({ strict: false });
addFormats.default(ajv);
if (hasPublicSchemas) {
  for (const file of readdirSync(join(PUBLIC_DATA, "schemas"))) ajv.addSchema(publicFile(`schemas/${file}`));
}

/** What the schema, such as `task.json`, finds wrong with the value. */
export function faultsBy(schema: string, value: unknown) {
  return ajv.validate(`https://agentcompose.dev/schemas/${schema}`, value) ? [] : ajv.errors;
}

export function expectToConform(schema: string, value: unknown) {
  if (hasPublicSchemas) expect(faultsBy(schema, value), `${schema}: ${JSON.stringify(value)}`).toEqual([]);
}

const METHODS: Record<string, { params?: string; result?: string }> = {
  "agent/describe": { result: "agent-descriptor.json" },
  "agent/configure": { params: "agent-configure.json" },
  "tasks/submit": { params: "task-submit.json", result: "task.json" },
  "tasks/provideInput": { params: "task-provide-input.json", result: "task.json" },
  "tasks/get": { params: "task-ref.json", result: "task.json" },
  "tasks/cancel": { params: "task-ref.json", result: "task.json" },
  "tasks/subscribe": { params: "task-ref.json", result: "task.json" },
};

export interface Message {
  id?: unknown;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number };
}

/** Checks both directions of a conversation. The params that the agent called invalid must be so. */
export function expectConversationToConform(messages: Message[]) {
  if (!hasPublicSchemas) return;
  const requests = messages.filter((message) => message.method && "id" in message);
  for (const message of messages) {
    expectToConform("jsonrpc.json#/$defs/Message", message);
    if (message.method === "task/event") expectToConform("event.json", message.params);
    if (message.method) continue;
    const request = requests.find(({ id }) => id === message.id);
    const { params, result } = METHODS[request?.method ?? ""] ?? {};
    if (params) expect(faultsBy(params, request?.params)?.length === 0).toBe(message.error?.code !== -32602);
    if (result && !message.error) expectToConform(result, message.result);
  }
}
