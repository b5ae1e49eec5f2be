import { AgentRuntime, defineAgent, ErrorCodes, inProcess, validateWireParams } from "agboss/agentcompose";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { puppet } from "./agents/puppet.js";
import { faultsBy, hasPublicSchemas, publicFile } from "./public-schemas.js";
import { act, collect, finish, nameOf, text } from "./support.js";

const capability = { id: "a", description: "A" };

describe("defineAgent", () => {
  it.for([
    [{ version: "one" }, '/version must be a version such as "1.0.0"'],
    [{ name: undefined }, "/name is required"],
    [{ capabilities: [] }, "/capabilities must not be empty"],
    [{ capabilities: [{ ...capability, id: "Big" }] }, "/capabilities/0/id must be lower-case"],
    [{ capabilities: [capability, capability] }, "repeats the id of a capability"],
    [{ auth: { type: "oauth2" } }, "/auth needs `metadataUrl`"],
    [{ retention: 5 }, "/retention is not a known field"],
    [{ agentcomposeVersion: "0.2.0" }, "written for AgentCompose 0.2.0"],
  ] as const)("refuses a descriptor with %j", ([descriptor, message]) => {
    expect(() => puppet(descriptor)).toThrow(message);
  });

  it("refuses an agent without a handler, and takes another patch version", () => {
    expect(() => defineAgent({ descriptor: puppet().descriptor } as never)).toThrow("a `handle` function");
    expect(puppet({ agentcomposeVersion: "0.1.7" }).descriptor.agentcomposeVersion).toBe("0.1.7");
  });
});

describe("AgentRuntime", () => {
  it("answers at once, and gives copies", async () => {
    const runtime = new AgentRuntime(puppet());
    runtime.describe().name = "changed";
    runtime.configure({ depth: "deep" }).depth = "changed";
    const { id, state } = await runtime.submit(act("context"));
    expect(state).toBe("submitted");
    expect((await collect(runtime.subscribe(id))).map(nameOf)).toEqual(["working", "result", "completed"]);
    runtime.get(id).result?.parts.pop();
    expect(runtime.get(id).result).toMatchObject({ parts: [{ json: { config: { depth: "deep" } } }] });
    expect(runtime.describe().name).toBe("Puppet");
    expect(() => runtime.get(id, { id: "another" })).toThrow("There is no task");
  });

  it.for([
    [undefined, 3600],
    [90 * 86_400, 90 * 86_400],
  ] as const)(
    "with a retention of %s keeps a finished task for %d seconds",
    async ([taskRetention, seconds]) => {
      vi.useFakeTimers();
      onTestFinished(() => void vi.useRealTimers());
      const runtime = new AgentRuntime(puppet({ taskRetention }));
      const [done, waiting] = [await runtime.submit(act("nothing")), await runtime.submit(act("wait"))];
      await collect(runtime.subscribe(done.id));
      vi.advanceTimersByTime(seconds * 1000 - 1);
      expect(runtime.get(done.id).state).toBe("completed");
      vi.advanceTimersByTime(1);
      expect(() => runtime.get(done.id)).toThrow("There is no task");
      expect(runtime.get(waiting.id).state).toBe("working");
    },
  );

  it("does not start the handler of a task that is canceled while its secrets are looked up", async () => {
    const handle = vi.fn();
    let give = (_secret: string) => {};
    const secret = new Promise<string>((resolve) => (give = resolve));
    const runtime = new AgentRuntime({ ...puppet(), handle }, { secrets: () => secret });
    runtime.configure({ provider: { apiKey: { secretRef: "A" } } });
    runtime.cancel((await runtime.submit([text("a")])).id);
    give("a");
    await new Promise(setImmediate);
    expect(handle).not.toHaveBeenCalled();
  });

  it("tells `onError` of a handler's unexpected errors only", async () => {
    const onError = vi.fn();
    const client = inProcess(puppet(), { onError });
    await finish(client, act("refuse"));
    await finish(client, act("crash"));
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ stack: expect.stringContaining("puppet.js") })],
    ]);
  });

  it("takes no settings without a schema, and runs nothing without a required one", async () => {
    const plain = new AgentRuntime(puppet({ configSchema: undefined }));
    expect(plain.configure({})).toEqual({});
    expect(() => plain.configure({ a: 1 })).toThrow("/a is not a known setting");
    const { error } = await finish(inProcess(puppet({ configSchema: { required: ["a"] } })), act("nothing"));
    expect(error).toMatchObject({
      code: ErrorCodes.InvalidConfiguration,
      message: expect.stringContaining("/a is required"),
    });
  });

  it.for([{ type: "record" }, { $ref: "config.json#/$defs/Unknown" }])(
    "refuses the schema %j",
    (configSchema) => {
      expect(() => new AgentRuntime(puppet({ configSchema }))).toThrow("not a usable JSON Schema");
    },
  );
});

describe("validateWireParams", () => {
  it("gives null, or the faults by path", () => {
    expect(
      validateWireParams("task-submit", { goal: [text("a")], idempotencyKey: "🙂".repeat(255) }),
    ).toBeNull();
    expect(validateWireParams("task-provide-input", { input: [{ kind: "file", mediaType: "a/b" }] })).toEqual(
      {
        message: "The params are invalid: /id is required; /input/0 needs `uri` or `bytes`.",
        errors: [
          { path: "/id", message: "is required" },
          { path: "/input/0", message: "needs `uri` or `bytes`" },
        ],
      },
    );
    expect(validateWireParams("task-submit", { goal: Array(100_000).fill(1) })?.errors).toHaveLength(10);
    expect(() => validateWireParams("toString" as never, {})).toThrow("The shapes are");
  });
});

describe.skipIf(!hasPublicSchemas)("against the contract's own schemas", () => {
  const URIS = [
    "https://a.example/b?c#d",
    "urn:a:b",
    "http://[::1]:80/",
    "a b",
    "/path",
    "http://a/%zz",
    "http://a/é",
    "a:b#c#d",
  ];
  const junk = fc.constantFrom(
    null,
    true,
    -1,
    0,
    0.5,
    2,
    "",
    "text",
    "k".repeat(256),
    [],
    [1],
    {},
    { secretRef: "A" },
    ...URIS,
  );

  /** The valid value with, mostly, one field somewhere in it removed, replaced or added. */
  function mutationsOf(valid: unknown) {
    return fc.tuple(fc.nat(), fc.nat(), fc.option(junk, { nil: undefined })).map(([place, field, value]) => {
      const copy = structuredClone(valid);
      const holders: Record<string, unknown>[] = [];
      JSON.stringify(copy, (_key, each) => (typeof each === "object" && each && holders.push(each), each));
      const holder = holders[place % holders.length];
      if (holder)
        [...Object.keys(holder), "extra"].forEach((key, index, keys) => {
          if (index === field % keys.length) holder[key] = value;
        });
      return JSON.parse(JSON.stringify(copy ?? null));
    });
  }

  function expectAgreement(schema: string, valid: unknown, accepts: (value: never) => unknown) {
    const verdicts = new Set();
    const property = fc.property(mutationsOf(valid), (value) => {
      const isValid = faultsBy(schema, value)?.length === 0;
      verdicts.add(isValid);
      expect(accepts(value as never)).toBe(isValid);
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
    expect(verdicts.size).toBe(2);
  }

  function succeeds(action: () => unknown) {
    try {
      action();
      return true;
    } catch {
      return false;
    }
  }

  const parts = [
    { kind: "text", text: "a", mediaType: "text/plain" },
    { kind: "json", json: 1 },
    { kind: "file", mediaType: "a/b", name: "a", uri: URIS[0] },
    { kind: "file", mediaType: "a/b", bytes: "aGk=" },
  ];
  it.for([
    ["task-submit", { goal: parts, capabilityId: "a", idempotencyKey: "a", metadata: {}, extensions: {} }],
    ["task-provide-input", { id: "a", input: parts, extensions: {} }],
    ["task-ref", { id: "a" }],
    ["agent-configure", { config: { a: 1 } }],
  ] as const)("%s is judged alike", ([name, valid]) => {
    expectAgreement(`${name}.json`, valid, (params) => validateWireParams(name, params) === null);
  });

  it("a descriptor is judged alike", () => {
    const example = { ...publicFile("examples/agent-descriptor.example.json"), configSchema: {} };
    expectAgreement(
      "agent-descriptor.json",
      example,
      (descriptor: object) =>
        "agentcomposeVersion" in descriptor &&
        succeeds(() => defineAgent({ descriptor, handle() {} } as never)),
    );
  });

  const apiKey = { secretRef: "A" };
  it.for([
    ["Provider", { kind: "a", model: "a", baseUrl: URIS[0], apiKey }],
    ["Sampling", { temperature: 1, topP: 1, maxOutputTokens: 1 }],
    ["ToolGrant", { type: "mcp", name: "a", url: URIS[0], command: "a", apiKey }],
    ["ResourceRef", { uri: URIS[0], mimeType: "a/b", name: "a" }],
    ["Limits", { maxBudgetUsd: 1, maxTokens: 1, timeoutSeconds: 1 }],
    ["SecretRef", apiKey],
  ] as const)("the conventional %s is judged alike", ([name, valid]) => {
    const $ref = `config.json#/$defs/${name}`;
    const runtime = new AgentRuntime(puppet({ configSchema: { properties: { value: { $ref } } } }));
    expectAgreement($ref, valid, (value) => succeeds(() => runtime.configure({ value })));
  });

  it("the contract's example agent takes its example configuration", () => {
    const runtime = new AgentRuntime({
      descriptor: publicFile("examples/agent-descriptor.example.json"),
      handle() {},
    });
    const { config } = publicFile("examples/agent-configure.example.json");
    expect(runtime.configure(config)).toEqual(config);
  });
});
