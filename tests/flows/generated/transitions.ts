import { dice } from "./model.js";

const HEADER = `// @ts-nocheck
import { BatchParallelStrategy, DecidedBy, QuorumRouter, Router, Workflow, WorkflowAction, WorkflowFinish, WorkflowStart } from "agboss";
import { catchError, from, optional, parallel } from "agboss";
import { WorkflowFinishText, WorkflowStartText } from "agboss/dto";
@WorkflowStart({ name: "begin", input: WorkflowStartText }) export class Begin {}
@WorkflowFinish({ name: "end", output: WorkflowFinishText }) export class End {}
@BatchParallelStrategy() export class Items { extract() { return [1, 2]; } }
`;

/** A part of a flow with one way in, and one node that is still to be continued. */
interface Block {
  first: string;
  last: string;
}

/**
 * Launches, routers, batches, quorums and handlers, nested in each other in the ways that the manual allows.
 * With `isDamaged`, one mention of a node is then swapped for another, which may or may not leave a sound flow.
 */
export function generateTransitions(seed: number, isDamaged: boolean): string {
  const { below, chance, pick } = dice(seed);
  const classes: string[] = [];
  const flow: string[] = [];
  const declare = (write: (name: string) => string) => {
    const name = `N${classes.length}`;
    classes.push(write(name));
    return name;
  };
  const action = () =>
    declare(
      (name) =>
        `@WorkflowAction({ name: "${name}" }) export class ${name} { execute(state, ctx) { return ctx.executionContext.act(ctx); } }`,
    );
  const router = (routes: string[], limit = "") =>
    declare(
      (
        name,
      ) => `@Router({ name: "${name}", decidedBy: DecidedBy.Code, routes: [${routes.join(", ")}], ${limit} })
export class ${name} { route(input, ctx) { return ctx.executionContext.choose(ctx, [${routes.join(", ")}]); } }`,
    );

  function block(depth: number): Block {
    const kind =
      depth === 0 ? "step" : pick(["step", "line", "launch", "routes", "batch", "quorum", "handler", "loop"]);
    if (kind === "step") {
      const name = action();
      return { first: name, last: name };
    }
    const [a, b, after] = [block(depth - 1), block(below(depth)), action()];
    const before = () => block(0).first;
    const entered = (first: string, way: string): Block => (
      flow.push(`from(${first}).${way}`),
      { first, last: after }
    );
    switch (kind) {
      case "line":
        flow.push(`from(${a.last}).next(${b.first})`, `from(${b.last}).next(${after})`);
        return { first: a.first, last: after };
      case "launch":
        if (chance(0.5)) {
          const side = chance(0.5) ? block(depth - 1) : undefined;
          flow.push(
            `catchError(${b.last}, RangeError).next(${side?.first ?? after})`,
            ...(side ? [`from(${side.last}).next(${after})`] : []),
          );
        }
        flow.push(`from(${a.last}, ${b.last}).join(${after})`);
        return entered(
          before(),
          `nextParallel(${a.first}, ${chance(0.3) ? `optional(${b.first})` : b.first})`,
        );
      case "routes":
        flow.push(`from(${a.last}, ${b.last}).join(${after})`);
        return entered(
          router([a.first, b.first, `parallel(${a.first}, ${b.first})`].slice(below(2))),
          "routes()",
        );
      case "batch": {
        const each = action();
        flow.push(
          `from(${each}).next(${a.first})`,
          `from(${a.last}).next(${b.first})`,
          `from(${b.last}).next(${after})`,
        );
        return entered(before(), `batchParallel(${each}, Items, { maxItems: 2 })`);
      }
      case "quorum": {
        const judge = declare(
          (name) =>
            `@QuorumRouter({ name: "${name}" }) export class ${name} { filterVote() { return true; } route() { return ${after}; } }`,
        );
        flow.push(`from(${a.last}, ${b.last}).joinQuorum(${judge}, { min: 1 }).routes(${after})`);
        return entered(before(), `nextParallel(${a.first}, ${b.first})`);
      }
      case "handler": {
        const risky = before();
        flow.push(`catchError(${risky}).next(${b.first})`, `from(${a.last}, ${b.last}).next(${after})`);
        return entered(risky, `next(${a.first})`);
      }
      default: {
        const again = router([a.first, b.first], "maxVisits: 2");
        flow.push(
          `from(${a.last}).next(${again})`,
          `from(${again}).routes()`,
          `from(${b.last}).next(${after})`,
        );
        return { first: a.first, last: after };
      }
    }
  }

  const whole = block(1 + below(3));
  flow.push(`from(Begin).next(${whole.first})`, `from(${whole.last}).next(End)`);
  if (isDamaged) {
    const other = () => (chance(0.1) ? "End" : `N${below(classes.length)}`);
    const at = below(flow.length);
    if (chance(0.5)) flow.push(`catchError(${other()}, RangeError).next(${other()})`);
    else flow[at] = flow[at].replace(/N\d+(?=[^N]*$)/, other());
  }
  return `${HEADER}${classes.join("\n")}
@Workflow({ name: "generated", version: "1", flow: [\n  ${flow.join(",\n  ")},\n] }) export class Generated {}\n`;
}
