import { inspect } from "node:util";
import {
  Agent,
  Application,
  ApplicationContext,
  createApp,
  Injectable,
  Secret,
  start,
  Workflow,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { ModelProvider, type ProviderCall } from "agboss/models";
import { testWith } from "agboss/testing";
import { beforeEach, expect, test } from "vitest";

export class PoolEnvironment {
  readonly key!: Secret;
  readonly pool!: { size: number; hosts: string[] };
  readonly verbose?: boolean;
}

let seen: ApplicationContext<PoolEnvironment> | undefined;
beforeEach(() => void (seen = undefined));

@Injectable({ deps: [ApplicationContext] })
export class Witness {
  constructor(context: ApplicationContext<PoolEnvironment>) {
    seen = context;
  }
}

/** A scripted model, which answers with its key. */
@ModelProvider({ name: "echo-model-provider", serves: ["echo/*"], apiKey: "key" })
export class EchoModelProvider {
  chat(_request: unknown, { apiKey }: ProviderCall) {
    return { text: apiKey };
  }
}

@WorkflowStart({ name: "pool-workflow-start", input: WorkflowStartTextDto })
export class PoolStart {}

@Agent({ name: "pool-agent", model: "echo/chat", prompt: "Help." })
export class PoolAgent {}

@WorkflowFinish({ name: "pool-workflow-finish", output: WorkflowFinishTextDto })
export class PoolFinish {}

@Workflow({
  name: "pool-workflow",
  version: "1",
  flow: [start(PoolStart).returns(WorkflowStartTextDto).toAgent(PoolAgent).toFinish(PoolFinish)],
})
export class PoolWorkflow {}

@Application({
  name: "pool",
  version: "1",
  environment: PoolEnvironment,
  workflows: [PoolWorkflow],
  providers: [Witness, EchoModelProvider],
})
export class Pool {}

test.each([
  [
    { SIZE: "", VERBOSE: " " },
    { pool: { size: 4, hosts: ["local"] }, verbose: undefined },
  ],
  [
    { SIZE: " 0", HOST: "é", VERBOSE: "0" },
    { pool: { size: 0, hosts: ["é"] }, verbose: false },
  ],
  [
    { SIZE: "-2", VERBOSE: "TRUE" },
    { pool: { size: -2 }, verbose: true },
  ],
])("reads %j, and freezes it all the way down", async (variables, values) => {
  await (await createApp(Pool, { processEnv: { KEY: "k", ...variables } })).close();
  expect(seen?.environment).toMatchObject(values);
  expect([seen?.environment, seen?.environment.pool.hosts].map(Object.isFrozen)).toEqual([true, true]);
});

test.each([
  [{ processEnv: { KEY: "" } }, "environment.missing-variables", "KEY is not set."],
  [
    { processEnv: { KEY: "k", SIZE: "1e3", VERBOSE: "yes" } },
    "environment.invalid-value",
    "SIZE must be a whole number. VERBOSE must be true",
  ],
  [{ processEnv: { KEY: "k", SIZE: "9007199254740993" } }, "environment.invalid-value", "SIZE must be"],
  [{ env: "constructor" }, "environment.unknown", "It has dev."],
])("refuses %j before it creates a component", async (options, code, words) => {
  await expect(createApp(Pool, options)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
  expect(seen).toBeUndefined();
});

test("a provider's key is the environment's field before it is a variable", async () => {
  const app = await createApp(Pool, { processEnv: { KEY: "field", key: "variable" } });
  expect((await app.execute(PoolStart, { text: "hi" })).output).toEqual({ text: "field" });
  await app.close();
});

testWith(Pool, { processEnv: { KEY: "k" } })("testWith falls back to dev", ({ app }) => {
  expect([app.workflows.length, seen?.environmentName]).toEqual([1, "dev"]);
});

test("a secret shows only when it is revealed", () => {
  const key = new Secret("hunter22");
  expect(key.reveal()).toBe("hunter22");
  expect([`${key}`, JSON.stringify(key), inspect({ key })]).toEqual(["***", '"***"', "{ key: *** }"]);
  expect(structuredClone(key)).toEqual({ value: "***" });
  expect(inspect(key, { customInspect: false, showHidden: true })).not.toContain("hunter22");
});
