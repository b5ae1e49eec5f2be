// The projects that are measured. They are written out and built as a user's would be.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "agboss/compiler";

const range = (count) => Array.from({ length: count }, (_unused, index) => index);

const HEADER = `import { Action, action, DecidedBy, type InputOf, route, Router, router, start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer, listOf, Text } from "agboss/dto";
export class CountDto { @Integer() count!: number; }
`;

const ends = (input, output = input) => `
@WorkflowStart({ name: "bench-workflow-start", input: ${input} }) export class Start {}
@WorkflowFinish({ name: "bench-workflow-finish", output: ${output} }) export class Finish {}`;

const increment = (name, { from = "CountDto", to = "CountDto", isAsync = false } = {}) => `
@Action({ name: "${name.toLowerCase()}-action", input: { last: ${from} }, output: ${to} })
export class ${name} { ${isAsync ? "async " : ""}execute({ last }: InputOf<${name}>) { return { count: last.value.count + 1 }; } }`;

const workflow = (paths) => `
@Workflow({ name: "bench-workflow", version: "1", flow: [${paths.join(",\n")}] }) export class Bench {}`;

/** TypeScript's own stack overflows on one expression of about 400 calls. */
const STEPS_IN_A_PATH = 100;

function pathsThrough(length, input) {
  const steps = range(length).map((index) => {
    const isCut = (index + 1) % STEPS_IN_A_PATH === 0 && index + 1 < length;
    return `.toAction(Step${index})${isCut ? `,\naction(Step${index})` : ""}.returns(CountDto)`;
  });
  return [`start(Start).returns(${input})${steps.join("")}.toFinish(Finish)`];
}

/** Actions in a row, each adding one. */
export function chain(length, isAsync) {
  const actions = range(length).map((index) => increment(`Step${index}`, { isAsync }));
  return HEADER + ends("CountDto") + actions.join("") + workflow(pathsThrough(length, "CountDto"));
}

/** The same, but the input also has a text, whose length the last action adds. */
export function chainWithText(length) {
  const last = `Step${length - 1}`;
  const actions = range(length - 1).map((index) =>
    increment(`Step${index}`, { from: index === 0 ? "DocumentDto" : "CountDto", isAsync: true }),
  );
  return `${HEADER}export class DocumentDto { @Integer() count!: number; @Text() text!: string; }
${ends("DocumentDto", "CountDto")}${actions.join("")}
@Action({ name: "last-action", input: { last: CountDto, document: DocumentDto }, output: CountDto })
export class ${last} { async execute({ last, document }: InputOf<${last}>) { return { count: last.value.count + 1 + document.value.text.length }; } }
${workflow(pathsThrough(length, "DocumentDto"))}`;
}

/** One action for each item of a list. */
export function fanOut(maxItems) {
  const path = `start(Start).returns(listOf(CountDto)).toParallelActions(Step, { maxItems: ${maxItems} }).join().returns(listOf(CountDto)).toFinish(Finish)`;
  return HEADER + ends("listOf(CountDto)") + increment("Step", { isAsync: true }) + workflow([path]);
}

/** It asks for the tool, and then reports its result. */
const SCRIPTED_PROVIDER = `@ModelProvider({ name: "scripted-model-provider", serves: ["scripted"] })
export class Scripted {
  async chat({ messages }: ChatRequest): Promise<ProviderReply> {
    const last = messages.at(-1);
    const usage = { inputTokens: 10, outputTokens: 5 };
    if (last?.role === "tool") return { text: \`The sum is \${JSON.parse(last.text).sum}\`, usage };
    return { calls: [{ id: "1", name: "add-tool", arguments: '{"a":2,"b":3}' }], usage };
  }
}`;

/** An agent with one tool. Its model is scripted in the process, or else is reached by the default provider. */
export function agent({ isScripted = true } = {}) {
  return `import { Agent, Application, EmptyEnvironment, start, Tool, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Integer, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";
import { type ChatRequest, ModelProvider, type ProviderReply } from "agboss/models";
export class TermsDto { @Integer() a!: number; @Integer() b!: number; }
export class SumDto { @Integer() sum!: number; }
@Tool({ name: "add-tool", description: "Adds two numbers", input: TermsDto, output: SumDto })
export class Add { async run({ a, b }: TermsDto) { return { sum: a + b }; } }
${isScripted ? SCRIPTED_PROVIDER : ""}
@Agent({ name: "sum-agent", model: "${isScripted ? "scripted" : "local/scripted"}", prompt: "You add numbers.", tools: [Add] }) export class Sum {}
@WorkflowStart({ name: "bench-workflow-start", input: WorkflowStartTextDto }) export class Start {}
@WorkflowFinish({ name: "bench-workflow-finish", output: WorkflowFinishTextDto }) export class Finish {}
@Workflow({
  name: "bench-workflow",
  version: "1",
  flow: [start(Start).returns(WorkflowStartTextDto).toAgent(Sum).returns(WorkflowFinishTextDto).toFinish(Finish)],
})
export class Adding {}
@Application({ name: "bench", version: "1", environment: EmptyEnvironment, workflows: [Adding]${isScripted ? ", providers: [Scripted]" : ""} })
export class Bench {}`;
}

/** Two-way branches in a row, each of which gives a DTO of its own: 2 ** count paths. */
export function branches(count) {
  const dto = (index) => (index === 0 || index === count ? "CountDto" : `Stage${index}Dto`);
  const next = (index) => (index === count ? "toFinish(Finish)" : `toRouter(Choose${index})`);
  const stages = range(count).map((index) => {
    const data = { from: dto(index), to: dto(index + 1) };
    return `${index === count - 1 ? "" : `\nexport class ${data.to} { @Integer() count!: number; }`}
${increment(`Left${index}`, data)}${increment(`Right${index}`, data)}
@Router({ name: "choose${index}-router", decidedBy: DecidedBy.Code, routes: [Left${index}, Right${index}] })
export class Choose${index} { route() { return Left${index}; } }`;
  });
  const paths = range(count).flatMap((index) => [
    `router(Choose${index}).chooseOne(route(Left${index}), route(Right${index}))`,
    ...["Left", "Right"].map(
      (side) => `action(${side}${index}).returns(${dto(index + 1)}).${next(index + 1)}`,
    ),
  ]);
  return (
    HEADER +
    ends("CountDto") +
    stages.join("") +
    workflow([`start(Start).returns(CountDto).${next(0)}`, ...paths])
  );
}

/** Two actions in a row, each of which adds a letter to a text. */
export function relay() {
  const append = (letter) => `
@Action({ name: "${letter}-action", input: { last: TextDto }, output: TextDto })
export class Add_${letter} { execute({ last }: InputOf<Add_${letter}>) { return { text: last.value.text + "${letter}" }; } }`;
  const path = `start(Start).returns(TextDto).toAction(Add_a).returns(TextDto).toAction(Add_b).returns(TextDto).toFinish(Finish)`;
  const dto = `import * as dto from "agboss/dto";\nexport class TextDto { @dto.Text() text!: string; }`;
  return HEADER + dto + ends("TextDto") + append("a") + append("b") + workflow([path]);
}

/** Adds an application that runs the workflow on Temporal. */
export function onTemporal(source) {
  return `${source}
import * as agboss from "agboss";
import { providePostgres } from "agboss/postgres";
import { provideTemporal } from "agboss/temporal";
declare const process: { env: Record<string, string | undefined> };
const { DATABASE_URL: url, TEMPORAL_ADDRESS: address, TASK_QUEUE: taskQueue } = process.env;
@agboss.Application({
  name: "cluster",
  version: "1",
  workflows: [Bench],
  providers: [providePostgres({ url }), provideTemporal({ address, taskQueue })],
})
export class Cluster {}`;
}

export function writeProject(directory, source) {
  const compilerOptions = {
    target: "es2023",
    lib: ["es2023"],
    module: "nodenext",
    strict: true,
    skipLibCheck: true,
    rootDir: "src",
    outDir: "dist",
  };
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(`${directory}/src`, { recursive: true });
  writeFileSync(
    `${directory}/tsconfig.json`,
    JSON.stringify({ compilerOptions, include: ["src", ".agboss/**/*"] }),
  );
  writeFileSync(`${directory}/src/bench.ts`, source);
}

/** Builds with the checkout's own compiler, and returns the project's folder. */
export function buildProject(name, source) {
  const directory = fileURLToPath(new URL(`.generated/${name}`, import.meta.url));
  writeProject(directory, source);
  const { ok, diagnostics } = build({ project: directory });
  if (!ok) throw new Error(`${name} does not build: ${diagnostics.map(({ message }) => message).join("\n")}`);
  return directory;
}
