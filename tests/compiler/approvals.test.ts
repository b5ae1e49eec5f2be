import { existsSync, symlinkSync } from "node:fs";
import { check } from "agboss/compiler";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sharedProject, tempProject, TSCONFIG } from "../support/project.js";
import { PAYOUTS } from "./payouts.js";
import { expectTypeCases, partsOf, rebuild, runScript } from "./support.js";

const INDEX = ["dtos", "roles", "contexts", "tools", "app"].map((name) => `export * from "./${name}.js";`);
const bank = sharedProject({
  ...PAYOUTS,
  "src/index.ts": INDEX.join("\n"),
  "package.json": { name: "bank", type: "module", exports: "./dist/index.js" },
  "tsconfig.json": { ...TSCONFIG, compilerOptions: { ...TSCONFIG.compilerOptions, declaration: true } },
});
beforeAll(() => void rebuild(bank));
afterAll(bank.remove);

test("the manifest ties tools, roles, channels and interpreters together", () => {
  const parts = partsOf(bank);
  expect(parts.PayTool.channel).toBe(parts.Treasurer.id);
  expect(parts.Treasurer).toMatchObject({
    kind: "channelRole",
    approves: parts.PayoutDto.id,
    answeredBy: "channel",
    replyInterpreter: parts.PayoutInterpreter.id,
  });
  expect(parts.Customer.answeredBy).toBe("threadOwner");
  expect(parts.DeskChannel).toMatchObject({
    kind: "channel",
    role: parts.Treasurer.id,
    ancestors: [parts.Treasurer.id, "agboss#ChannelOf"],
  });
  expect(parts.PayoutInterpreter).toMatchObject({ decidedBy: "code", prompt: "" });
  expect(parts.VoucherInterpreter).toMatchObject({ decidedBy: "model", prompt: "Be {{tone}}." });
  expect(parts.Bank.injectionOrder).toEqual([parts.DeskChannel.id]);
});

test("a tool names one of agboss's channels, and is not built against it", () => {
  const { GiftTool, ReceiptDto, VoucherDto } = partsOf(bank);
  const { components } = JSON.parse(bank.read(".agboss/manifest.json"));
  expect(GiftTool.channel).toBe("agboss#TerminalUserChannel");
  expect(Object.keys(components[GiftTool.id].builtAgainst)).toEqual([ReceiptDto.id, VoucherDto.id]);
});

test("a store goes by the function that provides it, and its settings stay out of the manifest", () => {
  expect(partsOf(bank).Bank.providers[1]).toEqual({
    as: "store",
    id: "agboss#provideSqlite",
    name: "provideSqlite",
  });
  expect(bank.read(".agboss/manifest.json")).not.toMatch("bank.db");
});

test("sensitive fields are marked in the manifest, and in no schema", () => {
  const { PayoutDto, PayTool } = partsOf(bank);
  expect(PayoutDto.fields.filter((field) => field.sensitive).map(({ name }) => name)).toEqual([
    "pin",
    "codes",
  ]);
  expect(JSON.stringify(PayTool.parameters) + bank.read(".agboss/schemas/PayoutDto.json")).not.toMatch(
    "sensitive",
  );
});

test("a context is a DTO of the fields that it adds, which its class carries even when there are none", async () => {
  const { Bank, BankExecution, BankTenant } = partsOf(bank);
  expect(Bank).toMatchObject({ tenantContext: BankTenant.id, executionContext: BankExecution.id });
  expect(BankTenant).toMatchObject({ context: "tenant", fields: [{ name: "plan", default: "free" }] });
  expect(BankExecution).toMatchObject({ context: "execution", fields: [] });
  expect(existsSync(bank.path(".agboss/schemas/BankTenant.json"))).toBe(false);

  const script = `import { BankExecution } from "./dist/index.js";
    console.log(BankExecution[Symbol.for("agboss.compiled")].entry);`;
  expect((await runScript(bank, "--input-type=module", "-e", script)).part).toEqual(BankExecution);
});

test("another package implements a library's role, and is held to its rules and types", () => {
  const app = (options: string, body = "value.arguments.amount > 1") => `
    import { Application, Channel, type ChannelAsk, ChannelOutcome } from "agboss";
    import { BankExecution, BankTenant, BankWorkflow, Treasurer } from "bank";

    @Channel({ name: "mail" })
    export class MailChannel extends Treasurer {
      send({ value }: ChannelAsk<Treasurer>) {
        return ChannelOutcome.decided({ approved: ${body} });
      }
    }

    @Application({ name: "branch", version: "1", workflows: [BankWorkflow], ${options} })
    export class Branch {}
  `;
  const branch = tempProject({
    "src/app.ts": app("providers: [MailChannel], tenantContext: BankTenant, executionContext: BankExecution"),
  });
  symlinkSync(bank.directory, branch.path("node_modules/bank"), "junction");
  rebuild(branch);
  const parts = partsOf(branch);
  expect(parts.MailChannel.role).toBe(partsOf(bank).Treasurer.id);
  expect([parts.PayoutInterpreter.kind, parts.BankTenant.context]).toEqual(["replyInterpreter", "tenant"]);

  branch.write({ "src/app.ts": app("", "value.arguments.accounts[0].iban === 'DE'") });
  expect(
    check({ project: branch.directory })
      .diagnostics.map(({ code }) => code)
      .sort(),
  ).toEqual(["TS2367", "context.not-declared", "di.missing-implementation"]);
});

const PRELUDE = `
import { type ActionContext, Channel, type ChannelAsk, type ChannelHandler, ChannelOutcome, type ContextValues, ReplyInterpretation, type ReplyInterpreterHandler, type ReplyInterpreterInput, Tool, type ToolContext, WorkflowAction } from "agboss";
import { BankTenant, Customer, PayoutDto, PayoutInterpreter, ReceiptDto, Treasurer, VoucherDto } from "./index.js";
declare function take<T>(value: T): void;
declare const shown: ChannelAsk<Treasurer>["value"]["arguments"];
interface Session { readonly userId: string }
const tool = { name: "pay", description: "Pays", input: PayoutDto, output: ReceiptDto, channel: Treasurer };
`;

const CASES = [
  ["take<number>(shown.§);", "amount", "pin", "amuont"],
  ['take<"***">(shown.§);', "pin", "codes", "amount"],
  ['take<"***" | undefined>(shown.§);', "codes"],
  ['take<"***">(shown.accounts[0].§);', "iban", "holder"],
  ['take<"***" | undefined>(shown.byBank.x.fallback?.fallback?.§);', "iban", "holder"],
  ['take<"***">(§);', 'shown.to && "iban" in shown.to ? shown.to.iban : "***"', "shown.to.iban"],
  [
    '{ @Channel({ name: "c" }) class C implements ChannelHandler { § } }',
    "async send(ask: ChannelAsk): Promise<ChannelOutcome> { return ChannelOutcome.decided({ approved: !!ask.value.arguments.any, overrideArguments: { any: 1 } }); }",
    "async send(ask: ChannelAsk): Promise<ChannelOutcome> { return ChannelOutcome.decided({}); }",
    "send(ask: ChannelAsk) { return { approved: true }; }",
    "async send() {}",
    "requestApproval() {}",
  ],
  [
    '{ @Channel({ name: "c" }) class C extends Treasurer { § } }',
    "async send(ask: ChannelAsk): Promise<ChannelOutcome> { return ChannelOutcome.awaitReply(); }",
    "async send(ask: ChannelAsk<Customer>) { return ChannelOutcome.awaitReply(); }",
    "send() { return true; }",
  ],
  [
    '{ @Channel({ name: "c" }) class C extends Treasurer implements ChannelHandler<Treasurer> { § } }',
    "send({ value }: ChannelAsk<Treasurer>) { return Promise.resolve(ChannelOutcome.decided({ approved: value.arguments.amount < 1 })); }",
  ],
  [
    "{ class C extends Treasurer { async send(): Promise<ChannelOutcome<Treasurer>> { return ChannelOutcome.decided({ approved: true, overrideArguments: § }); } } }",
    "{ ...shown, amount: 1, pin: 1234 }",
    '{ amount: "1" }',
    "{ amuont: 1 }",
    '{ pin: "1234" }',
    '{ amount: "***" }',
  ],
  [
    "take<ReplyInterpreterHandler<PayoutInterpreter>>({ interpret: § });",
    "async ({ ask }) => ReplyInterpretation.understood({ approved: ask.arguments.amount < 1 })",
    '() => ReplyInterpretation.understood({ approved: true, overrideArguments: { amount: "1" } })',
    "({ ask }) => ReplyInterpretation.understood({ approved: !ask.arguments.label })",
    "() => ReplyInterpretation.notUnderstood({})",
    "() => ({ approved: true })",
  ],
  [
    "{ class I implements ReplyInterpreterHandler<PayoutInterpreter> { § } }",
    'interpret({ reply }: ReplyInterpreterInput) { return ReplyInterpretation.understood({ approved: reply === "yes" }); }',
  ],
  [
    '{ @Tool(tool) class T { run() { return { id: "" }; } needsApproval§ } }',
    "(input: PayoutDto, ctx: ToolContext<Session>) { return Promise.resolve(!ctx.executionContext?.userId); }",
    "(input: VoucherDto) { return true; }",
    "(input: PayoutDto) { return input.amount; }",
  ],
  [
    "{ @Tool(tool) class T { run(_: PayoutDto, ctx: ToolContext) { return Promise.resolve({ id: § }); } } }",
    "(ctx.executionContext as Session | undefined)?.userId ?? ctx.callId",
    "ctx.executionContext.userId",
  ],
  [
    '{ @WorkflowAction({ name: "a" }) class A { execute(_: unknown, ctx: ActionContext<Session>) { return { who: § }; } } }',
    "ctx.executionContext?.userId ?? ctx.run.metadata.requestId ?? ctx.run.runId",
    "ctx.executionContext?.role",
  ],
  ["take<ContextValues<BankTenant>>(§);", '{ tenantId: "a", plan: "pro" }', "{ plan: 1 }"],
];

test("plain tsc accepts the natural ways to write channels, interpreters and handlers, and rejects wrong ones", () => {
  expectTypeCases(bank, PRELUDE, CASES);
  bank.write({ "src/uses.ts": undefined });
});
