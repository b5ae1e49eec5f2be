import { type Block, type Flow, isFlow, type Step } from "./model.js";

const PRELUDE = `import { Action, action, Agent, agent, AutoApproveChannel, Channel, ChannelOutcome, DecidedBy, FailurePolicy } from "agboss";
import { listOf, optional, pause, QuorumNotReachedError, route, Router, router, start, toAction, Tool, Workflow, workflow } from "agboss";
import { WorkflowFinish, WorkflowPause, WorkflowStart } from "agboss";
import { StepFailureDto, Text } from "agboss/dto";
import { hours, milliseconds } from "agboss/units";

export class ValueDto { @Text() text!: string; }
export class ItemDto { @Text() text!: string; }
export class PartDto { @Text() text!: string; }

/** The test sets \`perform\`, and so stands for the world that the handlers act on. */
export const outside: { perform?: any } = {};
const perform = (step: object, input: string, ctx: any) => outside.perform({ step, input, key: ctx.idempotencyKey });

@Channel({ name: "desk" })
export class Desk { send() { return ChannelOutcome.awaitReply(); } }
${[
  ["Look", ""],
  ["Pay", ", channel: Desk"],
  ["Tip", ", channel: AutoApproveChannel"],
]
  .map(
    ([
      name,
      channel,
    ]) => `@Tool({ name: "${name.toLowerCase()}", description: "Acts", input: ValueDto, output: ValueDto${channel} })
export class ${name} { run({ text }: ValueDto, ctx: any) { return perform({ name: "${name.toLowerCase()}", isAsync: true }, text, ctx); } }`,
  )
  .join("\n")}
`;

/** A module that exports `<name>Workflow` and `<name>Start` for each flow. */
export function sourceOf(flows: Flow[]) {
  return PRELUDE + flows.map((flow) => workflowOf(flow, "ValueDto", "ValueDto")).join("\n");
}

/** Where a block is entered, and its paths given the call that leads on. */
interface Piece {
  entry: string;
  paths: (next: string) => string[];
}

function workflowOf(flow: Flow, input: string, output: string): string {
  const classes: string[] = [];

  const declare = (
    step: Step & { undoes?: string; splits?: number },
    reads: string,
    gives?: string,
    more = "",
  ) => {
    const text = reads.startsWith("listOf")
      ? '`[${input.it.value.map((part: any) => part.text).join("|")}]`'
      : 'input.it?.value.text ?? ""';
    classes.push(`@Action({ name: "${step.name}-action", input: { it: ${reads} }${gives ? `, output: ${gives}` : ""}${more} })
export class ${step.name} { execute(input: any, ctx: any) { return perform(${JSON.stringify(step)}, ${text}, ctx); } }`);
    return step.name;
  };
  const undoOf = (name: string, reads: string) =>
    declare({ name: `${name}undo`, undoes: name, isAsync: true }, reads);
  const actionOf = (step: Step, reads = "ValueDto", gives = "ValueDto", more = "") => {
    const undo = step.hasUndo ? `, compensateWith: ${undoOf(step.name, gives)}` : "";
    return declare(
      step,
      reads,
      gives,
      undo + (step.committedBy ? `, committedBy: ${step.committedBy}` : "") + more,
    );
  };
  const simple = (kind: string, name: string, gives = "ValueDto"): Piece => ({
    entry: `.to${kind}(${name})`,
    paths: (next) => [`${kind.toLowerCase()}(${name}).returns(${gives})${next}`],
  });
  const joined = (name: string, skips: boolean) =>
    `.returns(listOf(PartDto))${skips ? ".returns(listOf(StepFailureDto))" : ""}.toAction(${actionOf({ name }, "listOf(PartDto)")})`;
  const launchOptions = ({ window, skips }: { window: number; skips: boolean }) =>
    `maxConcurrency: ${window}${skips ? ", failure: FailurePolicy.Skip" : ""}`;
  const branchesOf = (steps: Step[]) => steps.map((step) => actionOf(step, "ValueDto", "PartDto")).join(", ");
  /** Its `entry` is a chain of calls that ends at the action of the block's own name. */
  const ending = (name: string, entry: string): Piece => ({ ...simple("Action", name), entry });
  /** A launch cannot be the target of a route or of two paths, so an action that changes nothing precedes it. */
  const launched = (name: string, calls: string, gives = "ValueDto", splits = 0): Piece => {
    const first = declare({ name: `${name}launch`, splits }, "ValueDto", gives);
    return {
      entry: `.toAction(${first})`,
      paths: (next) => [`action(${first}).returns(${gives})${calls}`, ...simple("Action", name).paths(next)],
    };
  };
  const followed = (first: string, calls: string, name: string): Piece => {
    const { entry, paths } = ending(name, `.toAction(${first})`);
    return { entry, paths: (next) => [`action(${first}).returns(ValueDto)${calls}`, ...paths(next)] };
  };

  const pieceOf = (block: Block): Piece => {
    const { name } = block;
    switch (block.kind) {
      case "step":
        return simple("Action", actionOf(block.step));
      case "loop": {
        const body = actionOf(block.step, "ValueDto", "ValueDto", ", maxVisits: 2");
        const out = declare({ name: `${name}out`, splits: 0 }, "ValueDto", "ValueDto");
        classes.push(`@Router({ name: "${name}-router", decidedBy: DecidedBy.Code, input: { it: ValueDto }, routes: [{ target: ${body} }, { target: ${out} }] })
export class ${name} { route({ it }: any) { return it.value.text.endsWith(">${body}>${body}") ? ${out} : ${body}; } }`);
        return followed(body, `.toRouter(${name}).chooseOne(route(${body}), route(${out}))`, out);
      }
      case "handled": {
        const first = actionOf(block.step);
        const failing = declare({ name: `${name}fail`, fails: "always" }, "ValueDto");
        const side = `${block.step.hasUndo ? `toAction(${first}undo).` : ""}toAction(${actionOf({ name })})`;
        return followed(first, `.toAction(${failing}).onError(Error, ${side}).toAction(${name})`, name);
      }
      case "committed":
        actionOf({ name });
        return followed(actionOf(block.step), `.toAction(${name})`, name);
      case "listed":
        return launched(
          name,
          `.toParallelActions(${branchesOf(block.branches)}, { ${launchOptions(block)} }).join()${joined(name, block.skips)}`,
        );
      case "items": {
        const { target, count, skips } = block;
        if (isFlow(target)) classes.push(workflowOf(target, "ItemDto", "PartDto"));
        const what = isFlow(target)
          ? `Workflows(${target.name}Workflow`
          : `Actions(${actionOf(target, "ItemDto", "PartDto")}`;
        return launched(
          name,
          `.toParallel${what}, { maxItems: ${count}, ${launchOptions(block)} }).join()${joined(name, skips)}`,
          "listOf(ItemDto)",
          count,
        );
      }
      case "quorum": {
        const deadline = block.misses ? "milliseconds(5)" : "hours(1)";
        const missed = actionOf({ name: `${name}missed` });
        const quorum = `.joinQuorum({ min: 2, deadline: ${deadline} }).onJoinError(QuorumNotReachedError, toAction(${missed}))`;
        const { entry, paths } = launched(
          name,
          `.toParallelActions(${branchesOf(block.branches)})${quorum}${joined(name, false)}`,
        );
        return { entry, paths: (next) => [...paths(next), ...simple("Action", missed).paths(next)] };
      }
      case "nested":
        classes.push(workflowOf(block.flow, "ValueDto", "ValueDto"));
        return simple("Workflow", `${block.flow.name}Workflow`);
      case "agent": {
        const undo = block.hasUndo ? `, compensate: ${undoOf(name, "optional(ValueDto)")}` : "";
        classes.push(`@Agent({ name: "${name}-agent", model: "scripted", prompt: "${name} ${block.decision}", input: { it: ValueDto }, output: ValueDto, tools: [Look, Pay, Tip]${undo} })
export class ${name} {}`);
        return simple("Agent", name);
      }
      case "question":
        classes.push(`@WorkflowPause({ name: "${name}-pause", description: "Asks", input: ValueDto, output: ValueDto })
export class ${name} {}`);
        return simple("Pause", name);
    }
  };

  const { name } = flow;
  const pieces = [
    simple("Action", actionOf({ name }, input)),
    ...flow.blocks.map(pieceOf),
    simple("Action", actionOf(flow.last, "ValueDto", output), output),
  ];
  const paths = pieces.flatMap(({ paths }, index) =>
    paths(pieces[index + 1]?.entry ?? `.toFinish(${name}Finish)`),
  );
  return `${classes.join("\n")}
@WorkflowStart({ name: "${name}-workflow-start", input: ${input} }) export class ${name}Start {}
@WorkflowFinish({ name: "${name}-workflow-finish", output: ${output} }) export class ${name}Finish {}
@Workflow({ name: "${name}-workflow", version: "1", flow: [
  start(${name}Start).returns(${input})${pieces[0].entry},
  ${paths.join(",\n  ")},
] })
export class ${name}Workflow {}
`;
}
