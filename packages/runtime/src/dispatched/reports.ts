import { createHash } from "node:crypto";
import {
  beginningOf,
  type ComponentId,
  factAt,
  type Position,
  type Report,
  type StartedEntry,
  type WorkflowPlan,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import type { RunState } from "../engine/run-state.js";
import { allWorkflows } from "../link/members.js";

/** The most facts in one report: about 200 KB. */
const PAGE = 2000;
/** An effect's report carries the entries before its own only if they are this few. In a wide launch, each has its own. */
const FEW = 16;

/** Writes the reports of one app. */
export class Reports {
  private readonly plans = new Map<ComponentId, { readonly all: WorkflowPlan[]; readonly hash: string }>();

  constructor(private readonly app: Assembly) {}

  /** For an interpreter at that position. One of another version, or of none, is given what to begin from. */
  since(state: RunState, position: Position | undefined): Report {
    const head = this.headOf(state);
    if (position?.version === head.version) return { ...head, facts: factsOf(state, position.length, PAGE) };
    const beginning = beginningOf(state.run.journal[0] as StartedEntry);
    return { ...head, basis: { plans: this.plansOf(state).all, beginning }, facts: factsOf(state, 1, PAGE) };
  }

  /** After an effect, whose outcome is that entry if this worker stored it. */
  after(state: RunState, position: Position, entry: number | undefined): Report {
    const head = this.headOf(state);
    if (position.version !== head.version) return { ...head, facts: [] };
    if (head.length - position.length <= FEW) return { ...head, facts: factsOf(state, position.length, FEW) };
    return { ...head, facts: entry === undefined ? [] : factsOf(state, entry, 1) };
  }

  versionOf(state: RunState): string {
    const { passed, at } = state.retries;
    return `${this.plansOf(state).hash}.${passed.size}.${at}`;
  }

  private headOf(state: RunState): Position {
    return { version: this.versionOf(state), length: state.run.journal.length };
  }

  private plansOf({ plan }: RunState): { readonly all: WorkflowPlan[]; readonly hash: string } {
    let plans = this.plans.get(plan.id);
    if (!plans) {
      const { links, planOf } = this.app;
      const all = allWorkflows(links, [links.ofKind(plan.id, "workflow")]).map(({ part }) => planOf(part.id));
      plans = {
        all,
        hash: createHash("sha256").update(JSON.stringify(all)).digest("base64url").slice(0, 16),
      };
      this.plans.set(plan.id, plans);
    }
    return plans;
  }
}

function factsOf({ run: { journal }, retries }: RunState, from: number, most: number): Report["facts"] {
  const length = Math.max(0, Math.min(most, journal.length - from));
  return Array.from({ length }, (_, offset) => factAt(journal, retries, from + offset));
}
