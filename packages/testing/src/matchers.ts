import { type AnyClass, type Pause, type RunResult, partOf } from "@agboss/runtime";
import type { MatcherState } from "vitest";
import { misuse } from "./misuse.js";
import { Script } from "./model/script.js";
import { type Named, nameOf } from "./places.js";

export interface WorkflowMatchers {
  /** The run, finished or failed, visited exactly these nodes in this order. */
  toFollowPath(path: readonly Named[]): void;
  /** The run ended at this finish; and with this output, as `toEqual` compares, if one is given. */
  toFinishWith(finish: Named, output?: unknown): void;
  /** One of the run's open pauses is at this agent, tool or pause; and shows these arguments, if they are given. */
  toHavePausedAt(place: Named, args?: object): void;
  /** The run, finished or failed, undid exactly these steps in this order. An undo that failed does not count. */
  toHaveCompensated(steps: readonly Named[]): void;
  /** The `mockLlm(…)` called exactly these tools in this order. */
  toHaveCalledTools(tools: readonly (AnyClass | string)[]): void;
}

interface Verdict {
  readonly pass: boolean;
  readonly message: () => string;
  readonly actual: unknown;
  readonly expected: unknown;
}

/** Vitest shows the difference between `actual` and `expected` under the message. */
function compare(
  state: MatcherState,
  claim: string,
  actual: unknown,
  expected: unknown,
  found: string,
): Verdict {
  return {
    pass: state.equals(actual, expected, state.customTesters),
    message: () => (state.isNot ? claim.replace(" to ", " not to ") : `${claim}, but ${found}`),
    actual,
    expected,
  };
}

function runIn(received: unknown, matcher: string): Partial<RunResult> & Pick<RunResult, "path"> {
  if (Array.isArray((received as Partial<RunResult> | null | undefined)?.path)) return received as RunResult;
  const hint =
    received instanceof Promise
      ? " Await the run first."
      : received instanceof Error
        ? ` No run began: ${received.message}`
        : "";
  throw misuse(`${matcher} takes a run's result, or the error of a run that failed.${hint}`);
}

function whereIs({ finish, pauses = [] }: Partial<RunResult>): string {
  if (finish !== undefined) return `it finished at ${finish}`;
  return `it paused at ${pauses.map(({ node, tool }) => (tool ? `${tool} of ${node}` : node)).join(", ")}`;
}

export const matchers = {
  toFollowPath(this: MatcherState, received: unknown, places: readonly Named[]): Verdict {
    const { path } = runIn(received, "toFollowPath");
    const expected = places.map(nameOf);
    const claim = `expected the run to follow ${expected.join(" → ")}`;
    return compare(this, claim, path, expected, `it followed ${path.join(" → ")}`);
  },

  toFinishWith(this: MatcherState, received: unknown, place: Named, output?: unknown): Verdict {
    const run = runIn(received, "toFinishWith");
    const finish = nameOf(place);
    const hasOutput = output !== undefined;
    const found =
      received instanceof Error
        ? `it failed: ${received.message}`
        : run.finish === finish
          ? "its output differs"
          : whereIs(run);
    return compare(
      this,
      `expected the run to finish at ${finish}${hasOutput ? " with this output" : ""}`,
      { finish: run.finish, ...(hasOutput && { output: run.output }) },
      { finish, ...(hasOutput && { output }) },
      found,
    );
  },

  toHavePausedAt(this: MatcherState, received: unknown, place: Named, args?: object): Verdict {
    const run = runIn(received, "toHavePausedAt");
    const name = nameOf(place);
    const there = (run.pauses ?? []).filter(({ node, tool }) => node === name || tool === name);
    const fits = (pause: Pause): boolean => !args || this.equals(pause.args, args, this.customTesters);
    const nearest = there.find(fits) ?? there[0];
    const found =
      received instanceof Error
        ? `it failed: ${received.message}`
        : nearest
          ? "its arguments differ"
          : whereIs(run);
    return compare(
      this,
      `expected the run to pause at ${name}${args ? " with these arguments" : ""}`,
      nearest && { at: name, ...(args && { args: nearest.args }) },
      { at: name, ...(args && { args }) },
      found,
    );
  },

  toHaveCompensated(this: MatcherState, received: unknown, steps: readonly Named[]): Verdict {
    // A run from `app.runs` has them too, without a path.
    const { compensations = [] } = Array.isArray(
      (received as Partial<RunResult> | null | undefined)?.compensations,
    )
      ? (received as RunResult)
      : runIn(received, "toHaveCompensated");
    const list = (names: readonly string[]): string => names.join(", ") || "nothing";
    const undone = compensations.filter(({ status }) => status === "done").map(({ node }) => node);
    const rest = compensations.flatMap(({ node, status }) =>
      status === "done" ? [] : `; ${node} is ${status}`,
    );
    const expected = steps.map(nameOf);
    const claim = `expected the run to undo ${list(expected)}`;
    return compare(this, claim, undone, expected, `it undid ${list(undone)}${rest.join("")}`);
  },

  toHaveCalledTools(this: MatcherState, received: unknown, tools: readonly Named[]): Verdict {
    if (!(received instanceof Script)) throw misuse("toHaveCalledTools takes a mockLlm(…).");
    const list = (names: readonly string[]): string => names.join(", ") || "no tools";
    const { calledTools, part } = received;
    const expected = tools.map((tool) => {
      const named = partOf(tool);
      return named?.kind === "rag" ? named.tool.name : nameOf(tool);
    });
    const claim = `expected ${part.className} to have called ${list(expected)}`;
    return compare(this, claim, calledTools, expected, `it called ${list(calledTools)}`);
  },
};
