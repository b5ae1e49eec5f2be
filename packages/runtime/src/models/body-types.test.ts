import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, it } from "vitest";
import { requestBody as messagesBody } from "./anthropic/request-body.js";
import type { ChatRequest } from "./chat-model.js";
import { requestBody as completionBody } from "./openai/request-body.js";
import { CacheRetention, PromptCaching } from "./prompt-caching.js";
import { Reasoning } from "./reasoning.js";

const SERVER = { host: "localhost", provider: "p", isOwnService: true };
const thought = [
  { type: "thinking", thinking: "Hm", signature: "s" },
  { type: "redacted_thinking", data: "r" },
  { type: "text", text: "Looking" },
];

/** Every kind of message and part. */
const FULL: ChatRequest = {
  model: "m",
  maxTokens: 4000,
  promptCaching: PromptCaching.whereSupported({ key: "k", retention: CacheRetention.OneDay }),
  tools: [{ name: "f", description: "d", parameters: { type: "object" }, strictParameters: true }],
  messages: [
    { role: "system", text: "Be brief" },
    {
      role: "user",
      text: "Look",
      attachments: [
        { name: "a", mediaType: "image/png", content: "AAAA" },
        { name: "b", mediaType: "image/webp", url: "https://files.invalid/b" },
        { name: "c", mediaType: "application/pdf", content: "AAAA" },
      ],
    },
    {
      role: "assistant",
      text: "",
      calls: [{ id: "c", name: "f", arguments: "{}" }],
      opaque: { anthropic: thought },
    },
    { role: "tool", callId: "c", text: "Tool error: no", isError: true },
    { role: "assistant", text: "Done", calls: [] },
  ],
};
const REASONINGS = [Reasoning.off(), Reasoning.on(), Reasoning.on({ effort: "xhigh" })];

/** The checker's complaints about each statement, in a module beside this one. */
function complaints(statements: readonly string[]): string[][] {
  const file = fileURLToPath(new URL("bodies.ts", import.meta.url)).replaceAll("\\", "/");
  const imports = [
    'import type { ChatCompletionCreateParamsStreaming as OpenAi } from "openai/resources/chat/completions";',
    'import type { MessageCreateParamsStreaming as Anthropic } from "@anthropic-ai/sdk/resources/messages";',
    'import type { CompletionBody } from "./openai/body-types.js";',
    'import type { MessagesBody } from "./anthropic/body-types.js";',
  ];
  const text = [imports.join(""), ...statements].join("\n");
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: [] };
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram([file], options, {
    ...host,
    getSourceFile: (name, version) =>
      name === file ? ts.createSourceFile(name, text, version) : host.getSourceFile(name, version),
  });
  const source = program.getSourceFile(file);
  const found = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  return [imports, ...statements].map((_statement, line) =>
    found
      .filter(({ start = 0 }) => source?.getLineAndCharacterOfPosition(start).line === line)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")),
  );
}

it("writes bodies that the official SDKs' types accept, with no field that they lack", () => {
  const literal = (body: object, type: string) => `(${JSON.stringify(body)}) satisfies ${type};`;
  const good = [
    "(body: CompletionBody): OpenAi => body;",
    "(body: MessagesBody): Anthropic => body;",
    ...(["openai", "compatible"] as const).flatMap((dialect) =>
      REASONINGS.map((reasoning) =>
        literal(completionBody({ ...FULL, reasoning, temperature: 1 }, { ...SERVER, dialect }), "OpenAi"),
      ),
    ),
    ...[...REASONINGS, Reasoning.on({ budget: { tokens: 2000 } })].map((reasoning) =>
      literal(messagesBody({ ...FULL, reasoning }, SERVER), "Anthropic"),
    ),
  ];
  const bad = [
    literal(completionBody(FULL, { ...SERVER, dialect: "openrouter" }), "OpenAi"),
    // The SDK has dropped it, since only older models take it. It is sent only where it is set.
    literal(messagesBody({ ...FULL, temperature: 0 }, SERVER), "Anthropic"),
  ];
  const found = complaints([...good, ...bad]);
  expect(found.slice(0, -bad.length).flat()).toEqual([]);
  expect(found.slice(-bad.length).map((one) => one.join())).toEqual([
    expect.stringContaining("cache_control"),
    expect.stringContaining("temperature"),
  ]);
});
