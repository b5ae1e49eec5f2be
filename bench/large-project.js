// A project of any size for the compiler's measures: departments of one shop, with one component in each file.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";

/** 8 DTOs, 5 actions, and two each of services, tools, agents, routers, starts and finishes. */
const DEPARTMENT_SIZE = 25;

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "nodenext",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
    sourceMap: true,
    rootDir: "src",
    outDir: "dist",
  },
  include: ["src", ".agboss/**/*"],
};

const LIBRARY = {
  agboss:
    "Action, type ActionHandler, Agent, Application, DecidedBy, EmptyEnvironment, Injectable, type InputOf, type OutputOf, route, type Route, Router, type RouterHandler, start, Tool, type ToolHandler, Workflow, WorkflowFinish, WorkflowStart",
  "agboss/dto": "Integer, Text, WorkflowFinishTextDto, WorkflowStartTextDto",
};

/** A department's files, without their imports, and its two paths. */
function department(number) {
  const [D, d] = [`Dept${number}`, `dept${number}`];
  const action = (name, verb, { input, output, service, body }) => `@Action({
  name: "${d}-${name.toLowerCase()}-action",
  description: "${verb} an order",
  input: { ${Object.entries(input)
    .map(([field, dto]) => `${field}: ${D}${dto}Dto`)
    .join(", ")} },
  output: ${D}${output}Dto,
  deps: [${D}${service}],
})
export class ${D}${name}Action implements ActionHandler<${D}${name}Action> {
  constructor(private readonly service: ${D}${service}) {}

  async execute({ ${Object.keys(input).join(", ")} }: InputOf<${D}${name}Action>): Promise<OutputOf<${D}${name}Action>> {
    ${body.join("\n    ")}
  }
}`;
  const tool = (name, description, output, body) => `@Tool({
  name: "${d}-${name.toLowerCase()}-tool",
  description: "${description}",
  input: ${D}QueryDto,
  output: ${D}${output}Dto,
  deps: [${D}Repository],
})
export class ${D}${name}Tool implements ToolHandler<${D}QueryDto, ${D}${output}Dto> {
  constructor(private readonly repository: ${D}Repository) {}

  async run({ sku }: ${D}QueryDto): Promise<${D}${output}Dto> {
    ${body}
  }
}`;
  const agent = (name, description, tools) => `@Agent({
  name: "${d}-${name.toLowerCase()}-agent",
  description: "${description}",
  model: MODEL,
  promptUrls: ["./${name.toLowerCase()}.prompt.md"],
  promptVariables: { maxItems: MAX_ITEMS },
  tools: [${tools.map((one) => `${D}${one}Tool`).join(", ")}],
})
export class ${D}${name}Agent {}`;
  const end = (side, name, option) =>
    `@Workflow${side}({ name: "${d}-${name.toLowerCase()}-workflow-${side.toLowerCase()}", description: "${name}", ${option} })
export class ${D}${name}${side} {}`;

  const files = {
    "record.dto.ts": `export class ${D}RecordDto {
  @Text({ pattern: /^[a-z0-9-]+$/ }) id!: string;
}`,
    "request.dto.ts": `export class ${D}RequestDto extends ${D}RecordDto {
  @Text({ prompt: "what is ordered" }) sku!: string;
  @Integer({ min: 1, max: MAX_ITEMS }) quantity!: number;
}`,
    "order.dto.ts": `export class ${D}OrderDto extends ${D}RecordDto {
  @Text() sku!: string;
  @Integer({ min: 1 }) quantity!: number;
  @Integer({ min: 0 }) inStock!: number;
}`,
    "quote.dto.ts": `export class ${D}QuoteDto {
  @Integer({ min: 0 }) cents!: number;
  @Text() currency!: string;
}`,
    "payment.dto.ts": `export class ${D}PaymentDto extends ${D}RecordDto {
  @Integer({ min: 0 }) cents!: number;
}`,
    "receipt.dto.ts": `export class ${D}ReceiptDto extends ${D}RecordDto {
  @Text() status!: string;
  @Text() note!: string;
}`,
    "query.dto.ts": `export class ${D}QueryDto {
  @Text({ prompt: "the product's code" }) sku!: string;
}`,
    "stock.dto.ts": `export class ${D}StockDto {
  @Integer({ min: 0 }) count!: number;
}`,
    "stock.repository.ts": `@Injectable()
export class ${D}Repository {
  private readonly counts = new Map<string, number>([["tea", 8]]);

  async countOf(sku: string): Promise<number> {
    return this.counts.get(sku) ?? 0;
  }

  async take(sku: string, quantity: number): Promise<void> {
    const left = (await this.countOf(sku)) - quantity;
    if (left < 0) throw new RangeError(\`There is too little \${sku}.\`);
    this.counts.set(sku, left);
  }
}`,
    "till.service.ts": `@Injectable({ deps: [${D}Repository] })
export class ${D}Till {
  private readonly payments: { id: string; cents: number }[] = [];

  constructor(private readonly repository: ${D}Repository) {}

  async priceOf(sku: string): Promise<number> {
    return (await this.repository.countOf(sku)) > 5 ? 250 : 300;
  }

  async charge(id: string, cents: number): Promise<number> {
    if (!this.payments.some((payment) => payment.id === id)) this.payments.push({ id, cents });
    return cents;
  }
}`,
    "stock.tool.ts": tool(
      "Stock",
      "Counts a product",
      "Stock",
      "return { count: await this.repository.countOf(sku) };",
    ),
    "quote.tool.ts": tool(
      "Quote",
      "Prices a product",
      "Quote",
      'return { cents: (await this.repository.countOf(sku)) > 5 ? 250 : 300, currency: "EUR" };',
    ),
    "help.agent.ts": agent("Help", "Answers questions about stock", ["Stock"]),
    "help.prompt.md": `You answer for department ${number}.\n\n- Look a product up before you speak of it.\n- Name at most {{maxItems}} products.`,
    "sales.agent.ts": agent("Sales", "Suggests what to buy", ["Stock", "Quote"]),
    "sales.prompt.md": `You sell for department ${number}.\n\n- Give the price of whatever you suggest.\n- Suggest at most {{maxItems}} products.`,
    "question.router.ts": `@Router({
  name: "${d}-question-router",
  description: "Hands a question to an agent",
  model: MODEL,
  prompt: "You sort the questions of a shop's customers.",
  routes: [
    { target: ${D}HelpAgent, prompt: "They ask what is in stock." },
    { target: ${D}SalesAgent, prompt: "They want advice on what to buy." },
  ],
})
export class ${D}QuestionRouter {}`,
    "stock.router.ts": `@Router({
  name: "${d}-stock-router",
  description: "Goes on only if there is enough",
  decidedBy: DecidedBy.Code,
  input: { order: ${D}OrderDto },
  routes: [${D}PriceAction, ${D}RejectAction],
})
export class ${D}StockRouter implements RouterHandler<${D}StockRouter> {
  route({ order }: InputOf<${D}StockRouter>): Route<${D}StockRouter> {
    return order.value.inStock >= order.value.quantity ? ${D}PriceAction : ${D}RejectAction;
  }
}`,
    "load.action.ts": action("Load", "Loads", {
      input: { request: "Request" },
      output: "Order",
      service: "Repository",
      body: [
        "const { id, sku, quantity } = request.value;",
        "return { id, sku, quantity, inStock: await this.service.countOf(sku) };",
      ],
    }),
    "price.action.ts": action("Price", "Prices", {
      input: { order: "Order" },
      output: "Quote",
      service: "Till",
      body: [
        "const each = await this.service.priceOf(order.value.sku);",
        'return { cents: each * order.value.quantity, currency: "EUR" };',
      ],
    }),
    "charge.action.ts": action("Charge", "Charges for", {
      input: { order: "Order", quote: "Quote" },
      output: "Payment",
      service: "Till",
      body: [
        "const { id } = order.value;",
        "return { id, cents: await this.service.charge(id, quote.value.cents) };",
      ],
    }),
    "confirm.action.ts": action("Confirm", "Confirms", {
      input: { order: "Order", payment: "Payment" },
      output: "Receipt",
      service: "Repository",
      body: [
        "await this.service.take(order.value.sku, order.value.quantity);",
        'return { id: order.value.id, status: "paid", note: `${payment.value.cents} cents` };',
      ],
    }),
    "reject.action.ts": action("Reject", "Rejects", {
      input: { order: "Order" },
      output: "Receipt",
      service: "Repository",
      body: [
        "const left = await this.service.countOf(order.value.sku);",
        'return { id: order.value.id, status: "rejected", note: `${left} left` };',
      ],
    }),
    "order.workflow-start.ts": end("Start", "Order", `input: ${D}RequestDto`),
    "question.workflow-start.ts": end("Start", "Question", "input: WorkflowStartTextDto"),
    "order.workflow-finish.ts": end("Finish", "Order", `output: ${D}ReceiptDto`),
    "question.workflow-finish.ts": end("Finish", "Question", "output: WorkflowFinishTextDto"),
  };
  const paths = `
    start(${D}OrderStart)
      .returns(${D}RequestDto)
      .toAction(${D}LoadAction)
      .returns(${D}OrderDto)
      .toRouter(${D}StockRouter)
      .chooseOne(
        route(${D}PriceAction)
          .returns(${D}QuoteDto)
          .toAction(${D}ChargeAction)
          .returns(${D}PaymentDto)
          .toAction(${D}ConfirmAction)
          .returns(${D}ReceiptDto)
          .toFinish(${D}OrderFinish),
        route(${D}RejectAction).returns(${D}ReceiptDto).toFinish(${D}OrderFinish),
      ),
    start(${D}QuestionStart)
      .returns(WorkflowStartTextDto)
      .toRouter(${D}QuestionRouter)
      .chooseOne(
        route(${D}HelpAgent).toFinish(${D}QuestionFinish),
        route(${D}SalesAgent).toFinish(${D}QuestionFinish),
      ),`;
  return {
    files: Object.entries(files).map(([name, text]) => [`src/${d}/${name}`, text]),
    paths,
    providers: `${D}Repository, ${D}Till`,
  };
}

/** Gives each source file the imports of the names that it uses. */
function withImports(files) {
  const homes = new Map();
  for (const [from, names] of Object.entries(LIBRARY)) {
    for (const binding of names.split(", ")) homes.set(binding.replace("type ", ""), { from, binding });
  }
  for (const [from, text] of files) {
    for (const [, binding] of text.matchAll(/^export \w+ (\w+)/gm)) homes.set(binding, { from, binding });
  }
  return files.map(([path, text]) => {
    if (!path.endsWith(".ts")) return [path, `${text}\n`];
    const imports = new Map();
    for (const name of new Set(text.replace(/"[^"]*"|^ {2}route\(\{/gm, "").match(/\w+/g))) {
      const { from = path, binding } = homes.get(name) ?? {};
      if (from !== path) imports.set(from, [...(imports.get(from) ?? []), binding]);
    }
    const lines = [...imports].map(([from, bindings]) => {
      const relative = posix.relative(posix.dirname(path), from).replace(/^(?!\.)/, "./");
      const specifier = from in LIBRARY ? from : relative.replace(/\.ts$/, ".js");
      return `import { ${bindings.join(", ")} } from "${specifier}";\n`;
    });
    return [path, `${lines.sort().join("")}\n${text}\n`.trimStart()];
  });
}

/** The files of a project with this many components, beside the workflow and the application that hold them. */
export function largeProject(components) {
  assert.ok(
    components > 0 && components % DEPARTMENT_SIZE === 0,
    `The size is a multiple of ${DEPARTMENT_SIZE}.`,
  );
  const departments = Array.from({ length: components / DEPARTMENT_SIZE }, (_, index) =>
    department(index + 1),
  );
  const workflow = `@Workflow({
  name: "shop-workflow",
  version: "1.0.0",
  flow: [${departments.map(({ paths }) => paths).join("")}
  ],
  providers: [${departments.map(({ providers }) => providers).join(", ")}],
})
export class ShopWorkflow {}`;
  const application = `@Application({ name: "shop", version: "1.0.0", environment: EmptyEnvironment, workflows: [ShopWorkflow] })
export class ShopApplication {}`;
  return Object.fromEntries(
    withImports([
      ["src/settings.ts", 'export const MODEL = "some/model";\nexport const MAX_ITEMS = 20;'],
      ...departments.flatMap(({ files }) => files),
      ["src/shop.workflow.ts", workflow],
      ["src/shop.application.ts", application],
    ]),
  );
}

export function writeLargeProject(folder, components) {
  rmSync(folder, { recursive: true, force: true });
  const files = { ...largeProject(components), "tsconfig.json": JSON.stringify(TSCONFIG) };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Writes the project beside the installed agboss, builds it once, and gives its folder. */
export function builtLargeProject(stage, components) {
  const project = join(stage.agboss.folder, "projects", `large-${components}`);
  writeLargeProject(project, components);
  stage.sample("build", { project, builder: "agboss" });
  return project;
}
