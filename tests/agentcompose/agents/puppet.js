import { once } from "node:events";
import { AgentError, defineAgent } from "agboss/agentcompose";

const text = (text) => ({ kind: "text", text });
const json = (json) => [{ kind: "json", json }];
const convention = (name) => ({ $ref: `https://agentcompose.dev/schemas/config.json#/$defs/${name}` });
const codeOf = (action) =>
  Promise.resolve()
    .then(action)
    .catch(({ code }) => code);

/** What canceled handlers have seen. */
const noticed = [];

const ACTS = {
  echo: (_ctx, rest) => rest,
  everything(ctx) {
    ctx.status("working", "warming up");
    ctx.progress(10, "reading");
    ctx.progress(140);
    ctx.progress(0 / 0, "unknown");
    const delta = text("héllo\n\u2028🙂");
    ctx.message(delta);
    delta.text = "changed later";
    ctx.artifact(json({ rows: 1 }), "table");
    return { parts: [text("done")], extensions: { "dev.example.cost": 1 } };
  },
  count(ctx, [{ json: count }]) {
    for (let index = 0; index < count; index++) ctx.message(text(`${index} `));
  },
  nothing() {},
  context: ({ config, capabilityId, metadata, extensions, taskId }) =>
    json({ config, capabilityId, metadata, extensions, taskId }),
  caller: (ctx) => json(ctx.caller.id),
  async configLater(ctx) {
    await ctx.requestInput();
    return json(ctx.config);
  },
  async ask(ctx) {
    const first = await ctx.requestInput([text("Which?")]);
    if (ctx.signal.aborted) noticed.push({ answer: first });
    return [...first, ...(await ctx.requestInput())];
  },
  async askBusily(ctx) {
    const answer = ctx.requestInput();
    ctx.progress(5);
    ctx.artifact([text("held")]);
    const codes = [await codeOf(() => ctx.status("working")), await codeOf(() => ctx.requestInput())];
    await answer;
    return json(codes);
  },
  askByStatus(ctx) {
    ctx.status("input-required", "Say more");
    return ctx.requestInput();
  },
  withdraw(ctx) {
    void ctx.requestInput();
    return [text("never mind")];
  },
  async wait(ctx) {
    ctx.progress(1);
    await once(ctx.signal, "abort");
    noticed.push("abort");
    ctx.message(text("too late"));
    return [text("too late")];
  },
  noticed: () => json(noticed.splice(0)),
  refuse() {
    throw new AgentError(-32002, "Not that.", { hint: "this" });
  },
  crash() {
    throw new Error(`It broke. ${new Error("inner").stack}`);
  },
  throwNull() {
    throw null;
  },
  leak({ config }) {
    const key = config.provider.apiKey;
    throw new AgentError(-32003, `The key ${key} was refused.`, { sent: [key] });
  },
  badResult: () => "text",
  badDelta: (ctx) => ctx.message({ kind: "text" }),
  badState: (ctx) => ctx.status("completed"),
  bigInt: () => json(1n),
  log() {
    console.log("a stray line");
    console.info({ jsonrpc: "2.0" });
    process.stdout.write("no newline");
    return [text("logged")];
  },
  die: () => process.exit(3),
  stubborn(ctx) {
    ctx.progress(1);
    return new Promise(() => setInterval(() => undefined, 1000));
  },
};

/** An agent that does what the first part of its goal names. */
export const puppet = (more = {}) =>
  defineAgent({
    descriptor: {
      id: "dev.example.puppet",
      name: "Puppet",
      version: "1.0.0",
      capabilities: [{ id: "act", description: "Does as it is told." }],
      configSchema: {
        type: "object",
        additionalProperties: false,
        properties: {
          depth: { enum: ["shallow", "deep"], default: "shallow" },
          retry: { type: "object", default: {}, properties: { times: { type: "integer", default: 2 } } },
          provider: convention("Provider"),
          tools: { type: "array", items: { $ref: "config.json#/$defs/ToolGrant" } },
        },
      },
      ...more,
    },
    handle: ([act, ...rest], ctx) => ACTS[act.text](ctx, rest),
  });
