import type {
  AgentPart,
  ArbiterPart,
  GuardrailPart,
  JudgePart,
  CompactionPart,
  PiiPolicyPart,
  ReplyInterpreterPart,
  RouterPart,
} from "@agboss/core";
import { partOf } from "@agboss/runtime";
import { misuse, shown } from "../misuse.js";
import { nameOf } from "../places.js";
import { isProbable } from "./decisions.js";
import type { Content, RawMessage } from "./replies.js";

/** All the engines of `ROUTER_FACTORY` share one script. */
export const ROUTER_ENGINES = { kind: "token", className: "ROUTER_FACTORY" } as const;

export type CallerPart =
  | AgentPart
  | RouterPart
  | ArbiterPart
  | JudgePart
  | GuardrailPart
  | CompactionPart
  | ReplyInterpreterPart
  | PiiPolicyPart
  | typeof ROUTER_ENGINES;

const EXPECTED = {
  piiPolicy: "a PII policy, so it takes replyWith([{ kind, text }])",
  agent: "an agent, so it takes replyWith(…) or callTool(…)",
  router: "a router, so it takes routeTo(…)",
  token: 'a source of router engines, so it takes routeTo("option")',
  arbiter: "an arbiter, so it takes replyWith(true) or replyWith(false)",
  judge: 'a judge, so it takes replyWith("…") for `invoke`, or replyWith({ question: answer }) for `decide`',
  guardrail: "a guardrail, so it takes replyWith(true) to block, replyWith(false) to pass, or a probability",
  compaction: 'a compaction, so it takes replyWith("a summary")',
  replyInterpreter:
    'a reply interpreter, so it takes replyWith(true), replyWith(false) or replyWith("unclear")',
};

const DECISIONS = new Map<unknown, string>([
  [true, "approved"],
  [false, "rejected"],
  ["unclear", "unclear"],
]);

/** What a model would send to mean the reply. `picksSeveral` says whether a router stands before a launch. */
export function render(content: Content, part: CallerPart, picksSeveral: boolean): RawMessage {
  if (content.kind === "rawReply") return content.message;
  if (content.kind === "failWith") return {};
  if (part.kind === "agent" && content.kind === "replyWith") return answer(part, content.value, content.dto);
  if (part.kind === "agent" && content.kind === "callTool") return toolCall(part, content.tool, content.args);
  if (part.kind === "router" && content.kind === "routeTo") {
    return choice(part, content.targets, picksSeveral);
  }
  if (part.kind === "token" && content.kind === "routeTo" && content.targets.length === 1) {
    return calling("choose-route", { route: nameOf(content.targets[0]) });
  }
  if (part.kind === "arbiter" && content.kind === "replyWith" && typeof content.value === "boolean") {
    return calling("give-verdict", { accepted: content.value });
  }
  if (part.kind === "compaction" && content.kind === "replyWith" && typeof content.value === "string") {
    return { text: content.value };
  }
  if (part.kind === "replyInterpreter" && content.kind === "replyWith" && DECISIONS.has(content.value)) {
    return calling("give-decision", { decision: DECISIONS.get(content.value) });
  }
  // The answers to closed questions are no message: `decisionsOf` gives them.
  if (part.kind === "guardrail" && content.kind === "replyWith" && isProbable(content.value)) return {};
  if (part.kind === "judge" && content.kind === "replyWith") {
    if (typeof content.value === "string") return { text: content.value };
    if (typeof content.value === "object" && content.value !== null) return {};
  }
  if (part.kind === "piiPolicy" && content.kind === "replyWith" && Array.isArray(content.value)) {
    return calling("report-findings", { findings: content.value });
  }
  throw misuse(`${part.className} is ${EXPECTED[part.kind]}, and not this ${content.kind}(…).`);
}

function calling(name: string, args: unknown): RawMessage {
  return { calls: [{ name, arguments: JSON.stringify(args) }] };
}

function answer({ className, answers }: AgentPart, value: unknown, dto: unknown): RawMessage {
  if (answers.length === 0) {
    if (typeof value === "string" && dto === undefined) return { text: value };
    throw misuse(`${className} has no \`output\`, so it answers text: replyWith("…").`);
  }
  const isList = Array.isArray(value);
  const [tool, second] = answers.filter(
    ({ shape }) => shape.list === isList && (dto === undefined || shape.dto === partOf(dto)?.id),
  );
  if (tool && !second && typeof value === "object" && value !== null) {
    return calling(tool.name, isList ? { items: value } : value);
  }
  const forms = answers.map(({ shape: { label, list } }) => {
    const named = answers.length > 1 ? `${label.replace(/^listOf\((.*)\)$/, "$1")}, ` : "";
    return `replyWith(${named}${list ? "[…]" : "{ … }"})`;
  });
  const labels = answers.map(({ shape }) => shape.label);
  throw misuse(`${className} answers ${labels.join(" or ")}, so it takes ${forms.join(" or ")}.`);
}

function toolCall({ className, tools, rag = [] }: AgentPart, tool: unknown, args: unknown): RawMessage {
  const part = partOf(tool);
  if (part?.kind === "rag") {
    if (rag.some(({ use, mode }) => use === part.id && mode === "tool")) return calling(part.tool.name, args);
    throw misuse(`${className} does not have ${part.className} in its \`rag\` with RagMode.Tool.`);
  }
  if ((part?.kind === "tool" || part?.kind === "pause") && tools.includes(part.id)) {
    return calling(part.name, args);
  }
  throw misuse(`${shown(tool)} is not in the \`tools\` of ${className}.`);
}

function choice(
  { className, routes }: RouterPart,
  places: readonly unknown[],
  picksSeveral: boolean,
): RawMessage {
  const routeTo = (names: readonly string[]): string | undefined =>
    routes.find(
      ({ targets }) => targets.length === names.length && targets.every(({ name }) => names.includes(name)),
    )?.name;
  const names = places.map(nameOf);
  const whole = routeTo(names);
  if (whole !== undefined && !picksSeveral) return calling("choose-route", { route: whole });
  const picked = whole === undefined ? names.map((name) => routeTo([name])) : [whole];
  if (picksSeveral && !picked.includes(undefined)) return calling("choose-routes", { routes: picked });
  throw misuse(
    `routeTo(${names.join(", ")}) is no route of ${className}. Its routes are ${routes.map(({ name }) => name).join(", ")}.`,
  );
}
