import type { Span } from "@agboss/compiler";
import { type FlowNode, known, type LaunchNode, type StepNode } from "@agboss/core";
import { type CallExpression, Node, SyntaxKind } from "ts-morph";
import { CommandError } from "../../failure.js";
import { shownPath } from "../../terminal/paths.js";
import type { Plan } from "../plan.js";
import { endOfLineAfter } from "../source/comments.js";
import type { EditedFile } from "../source/edited-file.js";
import { api, type Export, type Use } from "../source/imports.js";
import { addToList } from "../source/lists.js";
import { LINE_WIDTH } from "../source/style.js";
import type { Survey, Workflow } from "../survey.js";
import { carriedBy, type FlowEditor, type Link, type Step } from "./link.js";

/** Edits a flow that is written as paths. */
export class PathsEditor implements FlowEditor {
  constructor(
    private readonly workflow: Workflow,
    private readonly survey: Survey,
    private readonly plan: Plan,
  ) {}

  links(): Link[] {
    const { graph, spans } = this.workflow.flow;
    return graph.nodes.flatMap((from, index) =>
      from.exits.flatMap((exit, at): Link[] => {
        const to = graph.nodes[exit.to];
        const span = spans[index]?.exits[at];
        if (from.kind === "router" || !to || to.kind === "launch" || !span) return [];
        return [
          {
            from,
            to,
            span,
            carries: carriedBy(from, exit.to),
            isCase: !!spans[index]?.exits.some((other) => other.start !== span.start),
            insertStep: (step) => this.insertStep(span, step),
            insertRouter: (router) => this.insertRouter(span, router),
          },
        ];
      }),
    );
  }

  addRoute(router: StepNode, step: Step, to: StepNode): void {
    const { file, call, use } = this.callAround(known(this.spansOf(router).exits[0], "a router's route"));
    const choice = endOfChain(call).getParentIfKind(SyntaxKind.CallExpression);
    if (!choice) {
      throw notInPlace(file, `the routes of ${router.name} are not written inside its \`.chooseOne(…)\``);
    }
    const finish = use(this.survey.exportOf(to.component));
    addToList(file, choice, [
      `${use(api("route"))}(${use(step.class)})${returnsOf(step, use).join("")}.toFinish(${finish})`,
    ]);
  }

  addArbiter(launch: LaunchNode, arbiter: Export): void {
    const { file, call, use } = this.callAround(known(this.spansOf(launch).branches[0], "a launch's branch"));
    let join = nextCall(call);
    while (join && methodOf(join)?.getText() === "acceptedBy") join = nextCall(join);
    if (!join) throw notInPlace(file, "a launch and its quorum are not written in one chain");
    insertCalls(file, join, [`.acceptedBy(${use(arbiter)})`]);
  }

  private insertStep(target: Span, step: Step): void {
    const { file, call, use } = this.callAround(target);
    const method = { agent: "toAgent", action: "toAction", pause: "toPause" }[step.kind];
    insertCalls(file, call, [`.${method}(${use(step.class)})`, ...returnsOf(step, use)]);
  }

  /** `.toX(T).rest` becomes `.toRouter(R).chooseOne(route(T).rest)`. */
  private insertRouter(target: Span, router: Export): void {
    const { file, call, use } = this.callAround(target);
    const dot = dotOf(file, call);
    const last = endOfChain(call);
    const opening = known(methodOf(call), "a step's method").getEnd();
    const rest = file.text.slice(opening, last.getEnd());
    const [toRouter, route] = [`.toRouter(${use(router)})`, use(api("route"))];
    if (file.beginsLine(dot)) {
      const deeper = rest.replace(/\n(?=[ \t])/g, `\n${file.style.indent.repeat(2)}`);
      const line = file.newLine(dot);
      // The comments above the call go with it.
      const start = endOfLineBefore(file, call);
      const above = file.text.slice(start, dot).replace(/\n(?![\r\n])/g, `\n${file.style.indent}`);
      file.replace(
        start,
        last.getEnd(),
        `${line}${toRouter}${line}.chooseOne(${above}${route}${deeper},${line})`,
      );
    } else {
      const inline = `${toRouter}.chooseOne(${route}${rest})`;
      const line = file.newLine(dot, 1);
      const broken = `${line}${toRouter}${line}.chooseOne(${route}${rest})`;
      file.replace(
        dot,
        last.getEnd(),
        dot - file.lineStart(dot) + inline.length < LINE_WIDTH ? inline : broken,
      );
    }
  }

  private spansOf(node: FlowNode): Workflow["flow"]["spans"][number] {
    const { graph, spans } = this.workflow.flow;
    return known(spans[graph.nodes.indexOf(node)], "a node's spans");
  }

  /** The call that has this class as an argument. */
  private callAround(span: Span): { file: EditedFile; call: CallExpression; use: Use } {
    const file = this.plan.open(span.file);
    const argument = file.nodeAt(span);
    const call = argument.getParentIfKind(SyntaxKind.CallExpression);
    if (!call) throw notInPlace(file, `${argument.getText()} is not written in the call that leads to it`);
    return { file, call, use: this.plan.useIn(file) };
  }
}

function returnsOf({ returns }: Step, use: Use): string[] {
  return returns ? [`.returns(${returns(use)})`] : [];
}

function methodOf(call: CallExpression): Node | undefined {
  return call.getExpression().asKind(SyntaxKind.PropertyAccessExpression)?.getNameNode();
}

function dotOf(file: EditedFile, call: CallExpression): number {
  const dot = methodOf(call)?.getPreviousSibling();
  if (!dot) throw notInPlace(file, "the step is not part of a chain");
  return dot.getStart();
}

/** For a call that begins a line: where the call before it ends, with the comments on its line. */
function endOfLineBefore(file: EditedFile, call: CallExpression): number {
  return endOfLineAfter(file, known(methodOf(call)?.getPreviousSibling(), "a call's dot").getFullStart());
}

function nextCall(call: CallExpression): CallExpression | undefined {
  const access = call.getParent();
  return Node.isPropertyAccessExpression(access)
    ? access.getParentIfKind(SyntaxKind.CallExpression)
    : undefined;
}

function endOfChain(call: CallExpression): CallExpression {
  let last = call;
  for (let next = nextCall(last); next; next = nextCall(last)) last = next;
  return last;
}

/** Puts calls into a chain, before one of its calls. A chain that outgrows its line gets one for each call. */
function insertCalls(file: EditedFile, before: CallExpression, calls: readonly string[]): void {
  const dot = dotOf(file, before);
  if (file.beginsLine(dot)) {
    file.insert(endOfLineBefore(file, before), calls.map((call) => file.newLine(dot) + call).join(""));
    return;
  }
  const chain = endOfChain(before);
  const isTooLong = file.lineEnd(dot) - file.lineStart(dot) + calls.join("").length > LINE_WIDTH;
  const line = isTooLong && !chain.getText().includes("\n") ? file.newLine(dot, 1) : "";
  for (let call: Node = chain; Node.isCallExpression(call);) {
    const access = call.getExpression();
    if (!Node.isPropertyAccessExpression(access)) break;
    file.insert(dotOf(file, call), (call === before ? calls.map((one) => line + one).join("") : "") + line);
    call = access.getExpression();
  }
}

function notInPlace(file: EditedFile, reason: string): CommandError {
  return new CommandError(`The flow in ${shownPath(file.path)} cannot be edited here: ${reason}.`, {
    fix: "Choose another place, or add the component by hand.",
  });
}
