import agboss from "agboss/eslint";
import { Linter, RuleTester } from "eslint";
import tseslint from "typescript-eslint";
import { describe, expect, it } from "vitest";
import { tempProject, TSCONFIG } from "../support/project.js";

Object.assign(RuleTester, { describe, it });
const languageOptions = { parser: tseslint.parser };

const service = (body: string) =>
  `import { Injectable } from "agboss"; @Injectable() class Service { ${body} }`;
const method = (body: string) => service(`run(input) { ${body} }`);
const STATEFUL = "class Service { run() { «this.count»++; } }";
const CALLS = { options: [{ mutatingCalls: true }] };

/** A case of one line, in which «marks» stand around each place that is reported. */
function flagged(marked: string, messageId = "assignment") {
  const errors = [...marked.matchAll(/«(.*?)»/g)].map(({ index, 1: target = "" }, before) => {
    const column = index - 2 * before + 1;
    return { messageId, column, endColumn: column + target.length };
  });
  return { code: marked.replace(/[«»]/g, ""), errors };
}

const KINDS = {
  agboss:
    "Injectable Tool Action Router Arbiter WorkflowAction WorkflowFinish QuorumRouter BatchParallelStrategy Judge InputGuardrail OutputGuardrail PiiPolicy Channel ReplyInterpreter HealthCheck",
  "agboss/mcp": "McpTool McpServer",
  "agboss/rag": "Rag",
  "agboss/a2a": "A2AAgent AgentComposeAgent",
  "agboss/models": "ModelProvider",
};
const OPERATORS = "= += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=".split(" ");

new RuleTester({ languageOptions }).run("no-component-state", agboss.rules["no-component-state"], {
  valid: [
    service("count = 0; other = (this.count = 1); constructor() { this.count = 2; (() => this.count++)(); }"),
    service("static count = 0; static { this.count = 1; Service.count++; }"),
    ...["onInit", "onStart", "onStop", "onDestroy"].map((hook) =>
      service(`async ${hook}() { this.client = await 1; }`),
    ),
    service("onInit = () => { this.client = 1; };"),
    `${service("")} Service.count = 1;`,
    method("let count = this.count; count++; input.count = this.count; input[this.key] = 1;"),
    method("const { [this.key]: a = this.count } = input; ({ [this.key]: input.a = this.count } = input);"),
    method("const copy = { ...this.state }; copy.a = 1; const { ...rest } = this.state; rest.a = 1;"),
    method("let node = this.head; node = input; node.a = 1; this.make().a = 1;"),
    method("function nested() { this.count++; } return { bump() { this.count++; } };"),
    method("return class { count = this.start++; bump() { this.count++; } };"),
    method("Object.assign({}, this); Object.assign(input, this.defaults);"),
    method("const Object = input; Object.assign(this, input);"),
    method("const Service = input; Service.count++;"),
    method("var a = b, b = a; a.count++;"),
    method("this.seen.set(1, 2);"),
    { code: method("this.seen.get(1); this.set(1); [...this.list].sort(); input.push(1);"), ...CALLS },
    {
      code: service(
        "constructor(private redis: Redis) { this.seen.add(1); } run() { this.redis.client.set(1); }",
      ),
      ...CALLS,
    },
    ...[
      "",
      'import { Injectable } from "@nestjs/common"; @Injectable()',
      'import { Injectable } from "agboss-extras"; @Injectable()',
      'import { Other as Injectable } from "agboss"; @Injectable()',
      "const Injectable = () => () => {}; @Injectable()",
    ].map((head) => flagged(`${head} ${STATEFUL}`).code),
  ],
  invalid: [
    ...[
      ...Object.entries(KINDS).flatMap(([entry, kinds]) =>
        kinds.split(" ").map((kind) => `import { ${kind} } from "${entry}"; @${kind}({}) ${STATEFUL}`),
      ),
      `import { Tool as Gadget } from "agboss"; @Other() @Gadget({}) export default ${STATEFUL}`,
      `import * as ag from "agboss"; export @ag.Tool({}) ${STATEFUL}`,
      `import { Tool } from "agboss"; const Gadget = Tool; const made = @Gadget({}) ${STATEFUL}`,
      ...OPERATORS.map((operator) => method(`«this.count» ${operator} 1;`)),
      method("«this.a»++; --«this.b»; delete «this.c»; delete «this.d?.e»;"),
      method("[«this.a», , «this.b» = 1, ...«this.c»] = input;"),
      method("({ a: «this.a», b: { c: [«this.c»] } = {}, ...«this.rest» } = input);"),
      method("for («this.key» in input); for («this.item» of input); for ([«this.a»] of input);"),
      method("«this.a.b.c» = 1; «this[input]» = 1; «this.list[0]» = 1; «super.a» = 1;"),
      method("«this.a»! = 1; («this.b» as any) = 1; «(this as any).c» = 1; «(<any>this).d!.e»++;"),
      method("Object.assign(«this», input); Object.assign(«this.a», input); Reflect.set(«this», 1, 2);"),
      method("Object.defineProperty(«this», 'a', input);"),
      method("const self = this, me = self; function later() { «me.count»++; }"),
      method("let self; self = this; «self.count»++;"),
      method("const { stats } = this, all = this.all; «stats.count»++; «all[0]» = 1;"),
      method("for (const item of this.items) «item.count»++;"),
      method("input.forEach(() => «this.count»++);"),
      method("«Service.count»++; «this.constructor.count»++;"),
      `${service("")} function bump() { «Service.count»++; }`,
      service("static bump() { «this.count»++; } static onInit() { «this.count»++; }"),
      service("#count = 0; #bump() { «this.#count»++; }"),
      service("get a() { return («this.cached» ??= 1); } set a(value) { «this.cached» = value; }"),
      service("run = () => { «this.count»++; }; other = function () { «this.count»++; };"),
      service("constructor(bus) { bus.on(() => «this.count»++); this.run = () => «this.count»++; }"),
      service("onInit() { this.timer = setInterval(() => «this.count»++); }"),
    ].map((marked) => flagged(marked)),
    {
      ...flagged(
        method("«this.seen.set»(1, 2); «this.a.list?.push»(1); const { ids } = this; «ids.add»(1);"),
        "mutation",
      ),
      ...CALLS,
    },
  ],
});

it("follows a decorator through the project's barrels", () => {
  const project = tempProject({
    "tsconfig.json": {
      compilerOptions: { ...TSCONFIG.compilerOptions, paths: { "@kit": ["./src/kit.ts"] } },
    },
    "src/kit.ts": `export * from "./kit.js"; export * from "./inner.js"; export * as ag from "agboss";
      import { Router } from "agboss"; export { Router as Chooser };
      export function Action() {}`,
    "src/inner.ts": `export * from "agboss"; export { Tool as Gadget } from "agboss";
      export { Injectable } from "@nestjs/common";`,
  });
  const linter = new Linter({ cwd: project.directory });
  const isFlagged = (name: string) =>
    ["@kit", "./kit.js"].map((from) => {
      const { code } = flagged(`import { ${name.split(".")[0]} } from "${from}"; @${name}() ${STATEFUL}`);
      const messages = linter.verify(
        code,
        [agboss.configs.recommended, { languageOptions }],
        project.path("src/a.ts"),
      );
      return messages.map(({ ruleId }) => ruleId).join() === "agboss/no-component-state";
    });
  for (const name of ["Tool", "Gadget", "Chooser", "ag.Injectable"])
    expect(isFlagged(name), name).toEqual([true, true]);
  for (const name of ["Action", "Injectable"]) expect(isFlagged(name), name).toEqual([false, false]);
});
