import { counted } from "@agboss/compiler/light";
import type { ForkEffect, ForkNode, ForkPlan } from "@agboss/runtime";
import { CommandError } from "../failure.js";
import { drive, reportRun } from "../session/drive.js";
import { printField } from "../session/print-run.js";
import { inSession, type Session, type SessionOptions } from "../session/session.js";
import { stderr, stdout } from "../terminal/output.js";
import { printableLine } from "../terminal/printable.js";
import { findRun } from "./find.js";
import { Prompter } from "../terminal/prompter.js";
import { tableLines } from "../terminal/table.js";

export interface ForkOptions extends SessionOptions {
  readonly from: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

/** A wide batch has thousands of steps. */
const MAX_ROWS = 30;

export function fork(id: string, options: ForkOptions): Promise<never> {
  const { from } = options;
  return inSession(options, async (session) => {
    const original = await session.openFor(() => findRun(session, id));
    const executionId = original?.executionId ?? id;
    const plan = await session.app.runs.planFork(executionId, from, session.caller);
    if (plan.refusal !== undefined) {
      throw new CommandError(`The run cannot be forked from "${from}" under this code: ${plan.refusal}.`, {
        code: "run.incompatible-version",
        fix: `Fork it from an earlier step. \`agboss runs show\` lists them; "${original?.timeline[0]?.key}" reuses none.`,
      });
    }
    if (options.dryRun) {
      session.report.result(plan, () => stdout.line(planLines(plan).join("\n")));
      return;
    }
    stderr.line(planLines(plan).join("\n"));
    if (!options.yes) await confirm(session);
    const result = await drive(session, undefined, (app, signal) =>
      app.runs.fork(executionId, from, {
        ...session.caller,
        signal,
        onStored: (ids) => {
          if (options.json) return;
          printField("run", ids.executionId);
          printField("thread", ids.thread);
        },
      }),
    );
    await reportRun(session, result);
  });
}

async function confirm({ supervisor }: Session): Promise<void> {
  const answer = await supervisor.unlessInterrupted(() => new Prompter().ask("Fork the run? (yes or no)"));
  if (/^y(es)?$/i.test(answer ?? "")) return;
  throw new CommandError("The fork was not confirmed, so nothing has run.", {
    code: "cli.not-confirmed",
    fix: "Answer yes, or pass `--yes`.",
  });
}

function planLines({ reused, runsNow, mayRun, undos, rememberedTurns }: ForkPlan): string[] {
  return [
    ...section(
      "Reused, without running or cost",
      reused.map(({ type, key = type, detail }) => [key, detail]),
    ),
    ...section(
      "Really runs, at once",
      runsNow.map((effect) => [effect.key, effectText(effect)]),
    ),
    ...section(
      "May run after that",
      mayRun.map((node) => [node.name, nodeText(node)]),
      Infinity,
    ),
    ...(undos.length === 0
      ? []
      : section(
          "If the fork fails",
          undos.map(({ key, undo = "its undo", isShared }) => [
            key,
            isShared
              ? `IS undone by ${undo}, with what it did in the original run`
              : `is not undone: ${undo} is left to the original run`,
          ]),
        )),
    ...undos
      .filter(({ wasUndone }) => wasUndone)
      .map(({ key }) => `The original run has UNDONE ${key}, and the fork goes on as if it still stood.`),
    ...(rememberedTurns > 0
      ? [`It remembers ${counted(rememberedTurns, "earlier turn")} of the thread.`]
      : []),
  ];
}

function section(title: string, rows: readonly (readonly string[])[], most = MAX_ROWS): string[] {
  const more = rows.length > most ? [`… and ${rows.length - most} more`] : [];
  const lines = rows.length === 0 ? ["nothing"] : [...tableLines(rows.slice(0, most)), ...more];
  return [`${printableLine(title)}:`, ...lines.map((line) => `  ${line}`)];
}

function effectText({ effect, tool, node }: ForkEffect): string {
  const what = {
    step: "",
    model: "a model call of ",
    tool: `the tool ${tool ?? "that was named"}, for `,
    ask: tool ? `a new pause about ${tool}, for ` : "a new question of ",
    stage: "a stage of ",
    vote: "a vote on the answer of ",
    extract: "the making of the items for ",
  }[effect];
  return `${what}the ${nodeText(node)}`;
}

function nodeText({ kind, model, tools, stages, isUndo }: ForkNode): string {
  const names = tools.map(({ name, mayPause }) => (mayPause ? `${name} (may pause)` : name));
  return [
    isUndo ? `${kind}, an undo` : kind,
    ...(model === undefined ? [] : [`model: ${model}`]),
    ...(names.length > 0 ? [`tools: ${names.join(", ")}`] : []),
    ...(stages.length > 0 ? [`stages: ${stages.join(", ")}`] : []),
  ].join("; ");
}
