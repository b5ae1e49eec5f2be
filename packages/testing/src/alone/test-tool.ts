import {
  type AnyClass,
  checkOptionKeys,
  Container,
  Links,
  planAlone,
  ROUTER_FACTORY,
  type RunContext,
  shapeOf,
  type ToolContext,
  Validators,
} from "@agboss/runtime";
import { ScriptedServers } from "../mcp/scripted-servers.js";
import { misuse } from "../misuse.js";
import { type MockOf, spyOnContainer } from "../mock-of.js";
import type { ToolArguments } from "../model/replies.js";
import type { LlmMock } from "../model/script.js";
import { overridesIn, type TestOptions } from "../overrides.js";
import { fixedContext, type TestExecutionValues, testRunContext } from "./contexts.js";
import { ToolBuiltIns } from "./tool-built-ins.js";

export interface ToolCallOptions extends Pick<TestExecutionValues, "tenant" | "execution"> {
  /** What the tool reads as `ctx.run`, and through `ExecutionContext`. */
  readonly run?: Partial<RunContext>;
  readonly executionContext?: unknown;
}

type ToolResult<Tool> = Tool extends { run(...args: never[]): infer Result } ? Awaited<Result> : never;

export interface TestedTool<Tool> {
  /** Validates the input, runs the tool, and validates its output. What the tool throws is thrown as it is. */
  readonly run: (input: ToolArguments<Tool>, options?: ToolCallOptions) => Promise<ToolResult<Tool>>;
  readonly mockOf: <Instance>(type: AnyClass<Instance>) => MockOf<Instance>;
  /** The script of the tool's router engines. */
  readonly mockLlm: (caller: typeof ROUTER_FACTORY) => LlmMock;
  /** Calls the `onStop` and `onDestroy` hooks. */
  readonly close: () => Promise<void>;
}

/** Creates a tool in a container of its own, with the services that it depends on. */
export function testTool<Tool>(
  tool: AnyClass<Tool>,
  options: TestOptions = {},
): Promise<TestedTool<Tool>> & Pick<TestedTool<Tool>, "run"> {
  const started = startTool(tool, options);
  const run: TestedTool<Tool>["run"] = async (input, call) => (await started).run(input, call);
  return Object.assign(started, { run });
}

async function startTool<Tool>(type: AnyClass<Tool>, options: TestOptions): Promise<TestedTool<Tool>> {
  const { providers: overrides, standInFor } = new ScriptedServers(
    overridesIn(options, "testTool"),
    options.realMcp,
  );
  const links = new Links(type, overrides, { kinds: ["tool"], label: "a @Tool" });
  const { part, entry } = links.root;
  const builtIns = new ToolBuiltIns();
  const container = new Container(planAlone(links, links.root, overrides), builtIns);
  await container.start({ links, standInFor });
  const tool = container.instanceOf(links.root) as { run(input: unknown, ctx: ToolContext): unknown };
  const validators = new Validators((id) => links.ofKind(id, "dto").part);
  const component = { type, name: part.name, kind: "tool", schemaHash: entry.schemaHash ?? "" };
  let count = 0;
  let closing: Promise<void> | undefined;

  return {
    run: async (input, call = {}) => {
      checkOptionKeys("run", call, ["run", "executionContext", "tenant", "execution"]);
      const args = validators.of(shapeOf(links, part.input), "strict")(input);
      const run = testRunContext(call.run);
      const callId = `${run.runId}:${part.name}#${++count}`;
      const keys = { callId, idempotencyKey: callId };
      const values = {
        ...call,
        executionId: run.runId,
        threadId: run.threadId,
        ownerId: run.owner,
        signal: run.signal,
        step: { ...keys, component, nodeId: "test-agent", toolLoopIteration: 1, validationAttempts: 0 },
      };
      const context = fixedContext(values, builtIns);
      const ctx = { ...keys, run, executionContext: call.executionContext };
      const output = await (async () =>
        await builtIns.calls.run(context, () => tool.run(args, ctx)))().finally(() => {
        // An engine gives the tool a failure in place of throwing, so the test would never hear of it.
        const [mistake] = builtIns.model.mistakes.splice(0);
        if (mistake) throw mistake;
      });
      return validators.of(shapeOf(links, part.output), "lenient")(output) as ToolResult<Tool>;
    },
    mockOf: spyOnContainer(container),
    mockLlm: (caller) => {
      if (caller !== ROUTER_FACTORY) throw misuse("A tool on its own has no model but ROUTER_FACTORY's.");
      return builtIns.model.scriptOf(caller);
    },
    close: () => (closing ??= container.stop()),
  };
}
