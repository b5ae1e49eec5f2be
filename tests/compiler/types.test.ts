import { test } from "vitest";
import { SHOP } from "./shop.js";
import { builtProject, expectTypeCases } from "./support.js";

const NODES = `
import { Action, type ActionHandler, Agent, Arbiter, DecidedBy, type FinishHandler, historyOf, type InputOf, isVariant, listOf, OnAnswer, oneOf, optional, type OutputOf, WorkflowFinish, WorkflowStart } from "agboss";
import { OrderDto, ReceiptDto, RefusalDto } from "./dtos.js";

@Action({ name: "default-action", input: { order: OrderDto }, output: listOf(ReceiptDto) })
export default class DefaultAction implements ActionHandler<DefaultAction> {
  async execute({ order }: InputOf<DefaultAction>): Promise<OutputOf<DefaultAction>> {
    return [{ total: order.value.count }];
  }
}

@Action({ name: "listed-action", input: { verdict: oneOf(ReceiptDto, RefusalDto) }, output: RefusalDto })
class Listed implements ActionHandler<Listed> {
  execute({ verdict }: InputOf<Listed>) {
    return { reason: isVariant(verdict, ReceiptDto) ? verdict.value.total.toFixed() : verdict.value.reason };
  }
}

@Action({ name: "renamed-action", input: { orders: historyOf(OrderDto, { limit: 2 }), receipt: optional(ReceiptDto) } })
class Inner implements ActionHandler<Inner> {
  execute({ orders, receipt }: InputOf<Inner>) {
    void [orders.current.value.id, orders.previous[0]?.producer.name, receipt?.value.total];
  }
}
export { Inner as Renamed, Listed };

@Agent({ name: "quote-agent", model: "test/chat", prompt: "Quote.", output: ReceiptDto })
export class QuoteAgent {}

@Arbiter({ name: "quote-arbiter", decidedBy: DecidedBy.Code })
export class QuoteArbiter {
  @OnAnswer(QuoteAgent) fromQuote(answer: ReceiptDto) { return answer.total > 0; }
}

@WorkflowStart({ name: "pair-workflow-start", input: { order: OrderDto, receipts: listOf(ReceiptDto) } })
export class PairStart {}

@WorkflowFinish({ name: "sum-workflow-finish", input: { receipts: listOf(ReceiptDto) }, output: ReceiptDto })
export class SumFinish implements FinishHandler<SumFinish> {
  finish({ receipts }: InputOf<SumFinish>) { return { total: receipts.value.length }; }
}
`;

const PRELUDE = `
import { type ActionHandler, type App, type FinishHandler, Injectable, type InputOf, OnAnswer, type OutputOf, provide, type Provider, type Route, type RouterHandler, Tool, variant } from "agboss";
import { Integer, ListOf, Nested, OneOf, Text } from "agboss/dto";
import { ChargeAction, PRICE, RefuseAction } from "./charge.js";
import { OrderDto, ReceiptDto, RefusalDto } from "./dtos.js";
import { ChatStart, OrderStart, PaidFinish } from "./ends.js";
import DefaultAction, { Listed, PairStart, QuoteAgent, Renamed, SumFinish } from "./nodes.js";
import { SizeRouter } from "./size.js";
declare const app: App;
declare function take<T>(value: T): void;
declare function given<T>(): T;
class Orders { find() {} }
class Payments { pay() {} }
const tool = { name: "price", description: "Prices", input: OrderDto, output: ReceiptDto };
`;

/** A line with a blank in it, what is right there, and then what is wrong. */
const CASES = [
  [
    "take<number>(given<InputOf<ChargeAction>>().§);",
    "order.value.count",
    "order.value.id",
    "order.count",
    "receipt",
  ],
  [
    "take<OutputOf<ChargeAction>>(§);",
    "variant(ReceiptDto, { total: 1 })",
    "{ total: 1 }",
    'variant(ReceiptDto, { reason: "" })',
    'variant(OrderDto, { id: "", count: 1 })',
  ],
  ["take<OutputOf<DefaultAction>>(§);", "[{ total: 1 }]", "{ total: 1 }"],
  ["take<OutputOf<Listed>>(§);", '{ reason: "" }', "{ total: 1 }"],
  ["take(given<InputOf<Listed>>().verdict.§);", "producer", "value.total"],
  ["take(given<InputOf<Renamed>>().§);", "receipt?.value", "receipt.value", "orders.value"],
  ["take<Route<SizeRouter>>(§);", "RefuseAction", "PaidFinish", "[RefuseAction]", '"refuse-action"'],
  [
    "take<ActionHandler<Listed>>({ execute: § });",
    '() => ({ reason: "" })',
    "() => ({})",
    '(input: { verdict: { value: ReceiptDto } }) => ({ reason: "" })',
  ],
  ["take<RouterHandler<SizeRouter>>({ route: § });", "async () => ChargeAction", "() => Listed"],
  ["take<FinishHandler<SumFinish>>({ finish: § });", "() => ({ total: 1 })", '() => ({ reason: "" })'],
  [
    "app.execute(OrderStart, §);",
    '{ id: "a" }',
    "{ count: 1 }",
    '{ id: "a", count: "1" }',
    '{ id: "a", cuont: 1 }',
  ],
  ["app.execute(PairStart, §);", '{ order: { id: "a" }, receipts: [] }', '{ order: { id: "a" } }'],
  ["app.execute(ChatStart, { text: '' }).then(({ output }) => output.§);", "text", "total"],
  [
    "app.execute(OrderStart, { id: '' }).then((run) => run.finish === §);",
    '"paid-workflow-finish" && run.output.total',
    '"paid-workflow-finish" && run.output.reason',
    '"chat-workflow-finish"',
  ],
  [
    "{ class A { @OnAnswer(QuoteAgent) judge§ } }",
    "(a: ReceiptDto) { return true; }",
    "(a: RefusalDto) { return true; }",
    "(a: ReceiptDto) { return 1; }",
    "(a: ReceiptDto, b: number) { return true; }",
  ],
  [
    "{ @Tool(tool) class T { § } }",
    "run(o: OrderDto) { return { total: 1 }; }",
    "run(o: RefusalDto) { return { total: 1 }; }",
    'run(o: OrderDto & { id: "a" }) { return { total: 1 }; }',
    "run() { return {}; }",
    "execute() {}",
  ],
  [
    "{ @Injectable({ deps: [§] }) class S { constructor(o: Orders, p: Payments) {} } }",
    "Orders, Payments",
    "Payments, Orders",
    "Orders",
    "Orders, Payments, PRICE",
  ],
  [
    "take<Provider>(§);",
    "provide(PRICE, 1)",
    'provide(PRICE, "1")',
    "{ provide: PRICE, useValue: 1 }",
    "provide(Orders, new Orders())",
  ],
  [
    "{ class D { § } }",
    "@Text({ optional: true }) a?: string;",
    "@Text() a!: number;",
    "@Text() a?: string;",
    "@Text({ optional: true }) a!: string;",
  ],
  ["{ class D { @OneOf({ values: ['a', 'b'] }) a!: §; } }", "'a' | 'b'", "'a'", "'a' | 'b' | 'c'"],
  [
    "{ class D { § } }",
    "@ListOf(Integer) a!: number[];",
    "@ListOf(Integer) a!: string[];",
    "@Nested(OrderDto) a!: ReceiptDto;",
  ],
];

test("with the generated types, plain tsc accepts each right line and rejects each wrong one", () => {
  expectTypeCases(builtProject({ ...SHOP, "src/nodes.ts": NODES }), PRELUDE, CASES);
});

test("exports of one name keep their own types", () => {
  const dto = (name: string, field: string) =>
    `import { Text } from "agboss/dto";\nexport default class ${name} {\n  @Text() ${field}!: string;\n}\n`;
  const project = builtProject({
    "src/é.ts": dto("OneDto", "one"),
    "src/ü.ts": dto("OtherDto", "other"),
    "src/both.ts": `import { Action, type InputOf } from "agboss";
import One from "./é.js";
import OtherDto from "./ü.js";
export class OneDto {}
export type Produced<T> = T[];
@Action({ name: "both-action", input: { a: One, b: OtherDto } })
export class BothAction {
  execute({ a, b }: InputOf<BothAction>) {}
}`,
  });
  expectTypeCases(
    project,
    `import type { InputOf } from "agboss";
import type { BothAction } from "./both.js";
declare const input: InputOf<BothAction>;
`,
    [["void input.§;", "a.value.one + input.b.value.other", "a.value.other", "b.value.one"]],
  );
});
