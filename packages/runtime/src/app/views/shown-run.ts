import { type ComponentId, known, resolve, type Shape, type StartedEntry } from "@agboss/core";
import { masked } from "../../dto/sensitive.js";
import type { RunState } from "../../engine/run-state.js";
import { IncompatibleVersionError } from "../../errors/app-errors.js";
import { memoryOf } from "../../memory/thread.js";
import { journalOf, replayed } from "../../runs/load.js";
import type { ExecutionRecord } from "../../store/records.js";
import type { Assembly } from "../assembly.js";

/** What an operator may see of a stored run. */
export interface ShownRun {
  readonly start: string;
  /** Masked. Both are absent if today's code cannot replay the run, since nothing then says what is sensitive. */
  readonly input?: unknown;
  readonly output?: unknown;
  /** Why today's code cannot replay it. */
  readonly incompatibility?: string;
  /** Applies the run's policies to anything else that is shown of it. What they cannot check becomes a text. */
  readonly show: (value: unknown) => Promise<unknown>;
}

export async function shownRun(app: Assembly, record: ExecutionRecord): Promise<ShownRun> {
  const { privacy } = app;
  const journal = await journalOf(app, record.executionId);
  const history = privacy && {
    journal,
    memory: await memoryOf(app, record, record.earlierTurns, journal[0]),
  };
  const show: ShownRun["show"] = (value) => (history ? privacy.show(history, value) : Promise.resolve(value));
  const { start = "" } = (journal[0] ?? {}) as Partial<StartedEntry>;
  try {
    const { input, output } = endsOf(app, replayed(app, record, journal));
    return { start, input: await show(input), output: await show(output), show };
  } catch (error) {
    if (error instanceof IncompatibleVersionError) return { start, incompatibility: error.reason, show };
    throw error;
  }
}

function endsOf(
  { links, entrances }: Assembly,
  { run, interpreter }: RunState,
): Pick<ShownRun, "input" | "output"> {
  const first = run.journal[0] as StartedEntry;
  const { workflow, start } = known(
    [...entrances.values()].find(
      ({ workflow, node }) => workflow.name === first.workflow && node === first.start,
    ),
    "a run's start",
  );
  const mask = ({ dto }: Shape, value: unknown): unknown =>
    Array.isArray(value) ? value.map((item) => masked(links, dto, item)) : masked(links, dto, value);
  const [only] = start.input;
  const fields = first.value as Readonly<Record<string, unknown>>;
  const input =
    only && only.field === undefined
      ? mask(only.shape, first.value)
      : Object.fromEntries(start.input.map(({ field = "", shape }) => [field, mask(shape, fields[field])]));

  const { end } = interpreter;
  if (end?.status !== "finished") return { input };
  const [finish] = workflow.graph.nodes.flatMap((node): ComponentId[] =>
    node.kind === "finish" && node.name === end.finish ? [node.component] : [],
  );
  const { output } = links.ofKind(known(finish, "a run's finish"), "finish").part;
  return { input, output: mask(output, resolve(run.journal, end.output)) };
}
