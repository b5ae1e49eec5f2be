import { matchers, type WorkflowMatchers } from "./matchers.js";
import { vitest } from "./vitest.js";

export { testExecutionContext, type TestExecutionValues, testRunContext } from "./alone/contexts.js";
export { type TestedTool, testTool, type ToolCallOptions } from "./alone/test-tool.js";
export type { TestWithOptions } from "./app-opener.js";
export type { TestClock } from "./clock.js";
export type { McpMock } from "./mcp/scripted-servers.js";
export { type McpReplies, mcpServerStub } from "./mcp/stub.js";
export type { McpReply, McpToolMock } from "./mcp/tool-script.js";
export type { MockOf } from "./mock-of.js";
export {
  type BilledReply,
  callTool,
  failWith,
  rawReply,
  type Reply,
  replyWith,
  routeTo,
} from "./model/replies.js";
export type { LlmMock, ScriptedReply } from "./model/script.js";
export { passages } from "./passages.js";
export { type Override, override, type TestOptions } from "./overrides.js";
export { recordingOf, replayFrom, type ReplayOptions, type ReplayResult } from "./replay/replay-from.js";
export { storeContract } from "./store-contract/store-contract.js";
export { testWith, type WorkflowFixtures } from "./test-with.js";
export type { WorkflowMatchers };
export type { ChatRequest, Usage } from "@agboss/runtime";

vitest.expect.extend(matchers);

declare module "vitest" {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars -- It has to repeat Vitest's declaration.
  interface Matchers<T> extends WorkflowMatchers {}
}
