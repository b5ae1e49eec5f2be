import { chainOf, isCall, type Value, type ValueOf } from "@agboss/compiler";
import { type FlowNode, known, type StepNode } from "@agboss/core";
import { type CallExpression, type Node, SyntaxKind } from "ts-morph";
import { CommandError } from "../../failure.js";
import { shownPath } from "../../terminal/paths.js";
import type { Plan } from "../plan.js";
import { extentOf } from "../source/comments.js";
import type { EditedFile } from "../source/edited-file.js";
import { api, type Export, type Use } from "../source/imports.js";
import { addToList, removeFromList } from "../source/lists.js";
import type { Survey, Workflow } from "../survey.js";
import { carriedBy, type FlowEditor, type Link, type Step } from "./link.js";

type Call = ValueOf<"call">;

/** The source of one transition. */
interface Written {
  readonly file: EditedFile;
  readonly use: Use;
  /** The syntax of an argument of one of its calls. */
  readonly argument: (call: Call, index: number) => Node;
  /** Adds transitions after it. */
  readonly follow: (...transitions: string[]) => void;
}

/** Edits a flow that is written as transitions. */
export class TransitionsEditor implements FlowEditor {
  private readonly transitions: readonly Call[][];

  constructor(
    private readonly workflow: Workflow,
    private readonly survey: Survey,
    private readonly plan: Plan,
  ) {
    const flow = survey.analysis.model.workflows.get(workflow.component.part.id)?.flow;
    const items = flow?.kind === "array" ? flow.items : [];
    this.transitions = items.flatMap((item) => (item.kind === "call" ? [chainOf(item)] : []));
  }

  links(): Link[] {
    return this.transitions.flatMap(([head, next]) => {
      if (head?.name === "chain") {
        return head.args.slice(1).flatMap((_target, index) => this.inChain(head, index + 1));
      }
      if (head?.name !== "from" || (next?.name !== "next" && next?.name !== "join")) return [];
      if (next.name === "next") {
        return head.args.flatMap((_source, index) => this.afterFrom(head, index, next));
      }
      return [
        ...this.afterJoin(next),
        ...head.args.flatMap((_source, index) => this.inBranch(head, index, next)),
      ];
    });
  }

  addRoute(router: StepNode, step: Step, to: StepNode): void {
    const routes = this.transitions.find(
      ([head, next]) => next?.name === "routes" && head?.args.some((one) => this.nodeOf(one) === router),
    );
    const { use, follow } = this.written(known(routes?.at(-1), "a router's transition"));
    follow(`${use(api("from"))}(${use(step.class)}).next(${use(this.survey.exportOf(to.component))})`);
  }

  private inChain(chain: Call, index: number): Link[] {
    return this.link(this.nodeOf(chain.args[index - 1]), chain.args[index], chain, {
      insertStep: (step) => {
        const { file, use, argument } = this.written(chain);
        addToList(file, argument(chain, index).getParentOrThrow(), [use(step.class)], index);
      },
      // A router can only end a chain, so the rest becomes a chain of its own.
      insertRouter: (router) => {
        const { file, use, argument, follow } = this.written(chain);
        const [first, last] = [argument(chain, index), argument(chain, chain.args.length - 1)];
        const [start, end] =
          first === last
            ? [first.getStart(), first.getEnd()]
            : [extentOf(file, first).start, extentOf(file, last).end];
        const rest = first === last ? [] : [`${use(api("chain"))}(${file.text.slice(start, end)})`];
        file.replace(start, end, use(router));
        follow(`${use(api("from"))}(${use(router)}).routes()`, ...rest);
      },
    });
  }

  private afterFrom(from: Call, index: number, next: Call): Link[] {
    return this.redirecting(this.nodeOf(from.args[index]), next, (added, continuation) => {
      if (from.args.length === 1) return this.retarget(next, added, continuation);
      // The other sources keep their transition.
      const { file, use, argument, follow } = this.written(next);
      const source = argument(from, index);
      const extent = extentOf(file, source);
      removeFromList(file, source, extent);
      follow(
        `${use(api("from"))}(${file.text.slice(extent.start, extent.end)}).next(${use(added)})`,
        continuation,
      );
    });
  }

  private afterJoin(join: Call): Link[] {
    const { nodes } = this.workflow.flow.graph;
    const target = this.nodeOf(join.args[0]);
    const launch = nodes.find(
      ({ kind, exits }) => kind === "launch" && exits.some(({ to }) => nodes[to] === target),
    );
    return this.redirecting(launch, join, (added, continuation) => this.retarget(join, added, continuation));
  }

  /** The new step ends the branch, so it takes the place of the old end in the join. */
  private inBranch(from: Call, index: number, join: Call): Link[] {
    return this.link(this.nodeOf(from.args[index]), join.args[0], join, {
      insertStep: (step) => {
        const { file, use, argument, follow } = this.written(join);
        const { start, end } = extentOf(file, argument(from, index));
        file.replace(start, end, use(step.class));
        follow(`${use(api("from"))}(${file.text.slice(start, end)}).next(${use(step.class)})`);
      },
      insertRouter: undefined,
    });
  }

  /** A link whose source `redirect` leads to the new node. It is given the transition that goes on from there. */
  private redirecting(
    from: FlowNode | undefined,
    call: Call,
    redirect: (added: Export, continuation: string) => void,
  ): Link[] {
    const insert = (added: Export, onwards: (target: string) => string): void => {
      const { use, argument } = this.written(call);
      redirect(added, `${use(api("from"))}(${use(added)})${onwards(argument(call, 0).getText())}`);
    };
    return this.link(from, call.args[0], call, {
      insertStep: (step) => insert(step.class, (target) => `.next(${target})`),
      insertRouter: (router) => insert(router, () => ".routes()"),
    });
  }

  private retarget(call: Call, added: Export, continuation: string): void {
    const { file, use, argument, follow } = this.written(call);
    const target = argument(call, 0);
    file.replace(target.getStart(), target.getEnd(), use(added));
    follow(continuation);
  }

  private link(
    from: FlowNode | undefined,
    target: Value | undefined,
    call: Call,
    edits: Pick<Link, "insertStep" | "insertRouter">,
  ): Link[] {
    const to = this.nodeOf(target);
    if (!from || !to) return [];
    const carries = carriedBy(from, this.workflow.flow.graph.nodes.indexOf(to));
    // A second place is a constant of the flow, which a router's file cannot name.
    const insertRouter = target?.kind === "class" ? edits.insertRouter : undefined;
    return [{ from, to, span: call.span, carries, insertStep: edits.insertStep, insertRouter }];
  }

  private nodeOf(value: Value | undefined): StepNode | undefined {
    const part = value?.kind === "class" ? this.survey.component(value.ref.id).part : undefined;
    const alias = isCall(value, "node") ? value.args[1] : undefined;
    const name = alias?.kind === "literal" ? alias.value : part && "name" in part && part.name;
    return this.workflow.flow.graph.nodes.find(
      (node): node is StepNode => node.kind !== "launch" && node.name === name,
    );
  }

  /** `last` is the transition's last call. */
  private written(last: Call): Written {
    const file = this.plan.open(last.whole.file);
    const refusal = (): CommandError =>
      new CommandError(
        `A transition in ${shownPath(file.path)} cannot be edited: it is not written out in a list of transitions.`,
        { fix: "Choose another place, or add the component by hand." },
      );
    const syntaxOf = ({ whole }: Call): CallExpression => {
      const call = whole.file === file.path && file.nodeAt(whole).asKind(SyntaxKind.CallExpression);
      if (!call || call.getArguments().some((one) => one.isKind(SyntaxKind.SpreadElement))) throw refusal();
      return call;
    };
    const transition = syntaxOf(last);
    const list = transition.getParentIfKind(SyntaxKind.ArrayLiteralExpression);
    if (!list) throw refusal();
    return {
      file,
      use: this.plan.useIn(file),
      argument: (call, index) => known(syntaxOf(call).getArguments()[index], "an argument of a transition"),
      follow: (...added) => addToList(file, list, added, list.getElements().indexOf(transition) + 1),
    };
  }
}
