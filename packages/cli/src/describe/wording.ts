// The words that the tree and the flowchart share.
import { counted, listed } from "@agboss/compiler/light";
import type { Bounds } from "@agboss/core";
import type {
  EdgeDescription,
  InputDescription,
  ItemsDescription,
  KnowledgeDescription,
  MemoryDescription,
  NodeDescription,
  QuorumDescription,
  ServerDescription,
  ToolDescription,
  UndoDescription,
} from "./description.js";

export type Fact = readonly [label: string, text: string];

export function boundsText({ steps, modelCalls, unbounded }: Bounds): string {
  const bound = (count: number | null, noun: string): string =>
    count === null ? `any number of ${noun}s` : `at most ${counted(count, noun)}`;
  const why = unbounded.length > 0 ? `: the list of ${listed(unbounded)} has no maxItems` : "";
  return `${bound(steps, "step")}, ${bound(modelCalls, "model call")}${why}`;
}

export function serverText({ name, className, transport, tools }: ServerDescription): string {
  return `${name} (${className}, over ${transport}): ${tools.map((tool) => tool.name).join(", ") || "no tools"}`;
}

export function kindText({ name, kind, workflow = name, decidedBy, maxVisits }: NodeDescription): string {
  return joined([
    workflow === name ? kind : `${kind} ${workflow}`,
    decidedBy && `by ${decidedBy}`,
    maxVisits !== undefined && visitsText(maxVisits),
  ]);
}

export function visitsText(maxVisits: number): string {
  return `at most ${counted(maxVisits, "visit")}`;
}

export function factsOf(node: NodeDescription): Fact[] {
  const { inputs, readsContributions, launch, outputs, tools, dependencies, edges } = node;
  const { items, maxConcurrency, quorum } = launch ?? {};
  const facts: Fact[] = inputs.map((input) => ["reads", inputText(input)]);
  if (readsContributions) facts.push(["reads", "the task and the contributions so far"]);
  if (items) facts.push(["runs", itemsText(items)]);
  if (maxConcurrency !== undefined) facts.push(["runs", `${maxConcurrency} at a time`]);
  if (quorum) facts.push(...quorumFacts(quorum));
  const isChoice = edges.some(({ kind }) => kind === "case");
  if (outputs.length > 0) facts.push(["gives", listed(outputs, isChoice ? "or" : "and")]);
  for (const base of node.knowledge ?? []) facts.push(["searches", knowledgeText(base)]);
  if (node.memory) facts.push(["remembers", memoryText(node.memory)]);
  for (const tool of tools) facts.push(["tool", toolText(tool)]);
  facts.push(...checkFacts(node));
  if (dependencies.length > 0) facts.push(["uses", dependencies.join(", ")]);
  return facts;
}

/** In the order in which they run. */
function checkFacts({ guardrails = [], judges, maxRetries = 0 }: NodeDescription): Fact[] {
  const guarding = (what: "input" | "output"): Fact[] =>
    guardrails.filter(({ checks }) => checks === what).map(({ name }) => ["guard", `${name} (${what})`]);
  const judging: Fact[] = judges ? [["judge", `${judges.join(", ")} (maxRetries ${maxRetries})`]] : [];
  return [...guarding("input"), ...judging, ...guarding("output")];
}

export function undoText({ committedBy }: UndoDescription): string {
  return joined(["undo", committedBy && `until ${committedBy} commits`]);
}

export function undoFactsOf({ inputs, dependencies }: UndoDescription): Fact[] {
  const reads = inputs.map((input): Fact => ["reads", inputText(input)]);
  return dependencies.length > 0 ? [...reads, ["uses", dependencies.join(", ")]] : reads;
}

export function edgeText({ kind, label = "", to, copies, onDemand, skipsFailure }: EdgeDescription): string {
  switch (kind) {
    case "next":
      return "";
    case "route":
      return label === to ? "route" : `route ${label}`;
    case "case":
      return `case ${label}`;
    case "error":
      return `on ${label}`;
    case "branch":
      return joined([
        copies ? `${copies} branches` : "branch",
        onDemand && "on demand",
        skipsFailure && "skipped if it fails",
      ]);
  }
}

function memoryText({ compaction, strategy, remembersToolCalls }: MemoryDescription): string {
  const kept = compaction?.strategy === "singleSummary" ? "one summary" : "a queue of summaries";
  return joined([
    "the latest turns",
    remembersToolCalls && "its tool calls",
    compaction && `${kept} by ${compaction.name}`,
    strategy && `as ${strategy} chooses`,
  ]);
}

function toolText({ name, isPause, server, channel, dependencies }: ToolDescription): string {
  return joined([
    name,
    isPause && "a pause",
    server && "an MCP tool",
    channel && `approved through ${channel}`,
    dependencies.length > 0 && `which uses ${dependencies.join(", ")}`,
  ]);
}

function knowledgeText({ name, topK, tool, dependencies }: KnowledgeDescription): string {
  return joined([
    `${name} ${tool === undefined ? "for its input" : `with ${tool}`}`,
    `at most ${counted(topK, "result")}`,
    dependencies.length > 0 && `which uses ${dependencies.join(", ")}`,
  ]);
}

function inputText({ field, shape, optional, history, producers }: InputDescription): string {
  const held = history === undefined ? shape : `${shape} and up to ${history} earlier`;
  const from = producers.length > 0 ? `from ${listed(producers, "or")}` : "never given";
  return `${field === undefined ? "" : `${field}: `}${optional ? "optional " : ""}${held}, ${from}`;
}

function itemsText({ of, batchSize, maxItems, truncates }: ItemsDescription): string {
  return joined([
    `for each ${batchSize === 1 ? "item" : `${batchSize} items`} of ${of}`,
    maxItems === undefined ? "without a limit" : `${truncates ? "only the first" : "at most"} ${maxItems}`,
  ]);
}

function quorumFacts({ groups, acceptedBy, deadlineMs }: QuorumDescription): Fact[] {
  return [
    ...groups.map(({ members, priority, min, max }): Fact => {
      const answers = min === max ? counted(min, "answer") : `${min} to ${max} answers`;
      return [
        "quorum",
        joined([
          members ? `${answers} of ${listed(members)}` : answers,
          groups.length > 1 && `priority ${priority}`,
        ]),
      ];
    }),
    ...acceptedBy.map((anyOf): Fact => ["accepted by", listed(anyOf, "or")]),
    ...(deadlineMs === undefined ? [] : [["deadline", `${deadlineMs / 1000} s`] as const]),
  ];
}

function joined(phrases: readonly (string | false | undefined)[]): string {
  return phrases.filter(Boolean).join(", ");
}
