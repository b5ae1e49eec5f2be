import {
  type JournalEntry,
  known,
  type StageEffect,
  type StartedEntry,
  type SucceededEntry,
  valueAt,
  type Visit,
} from "@agboss/core";
import type { Assembly } from "../app/assembly.js";
import { timelineOf } from "../app/views/timeline.js";
import type { TimelineEntry } from "../app/views/views.js";
import type { ModelCall } from "../effects/model-call.js";
import { callMethod } from "../effects/user-code.js";
import type { Attempt } from "../engine/attempt.js";
import type { StoredTurn } from "../engine/release.js";
import type { RunEvent } from "../events/run-event.js";
import { listedWorkflows } from "../link/members.js";
import type { ThreadMemory } from "../memory/thread.js";
import type { ChatReply } from "../models/chat-model.js";
import { refusalBy, VeiledCall } from "./conversation.js";
import { JournalValues, type KnownValues } from "./known-values.js";
import { Masker, type MaskerOptions, type Rules } from "./masker.js";
import { detectWithModels } from "./model-detection.js";
import { Policies } from "./policies.js";
import type { Finding } from "./rule.js";
import { policiesAt, policiesWithin } from "./scope.js";
import { shownEvent, shownValue } from "./shown.js";

/** As much of a run as says what is known in it. */
export interface History {
  readonly journal: readonly JournalEntry[];
  readonly memory: ThreadMemory;
}

/** All that the rest of the runtime asks of an app's policies and masked fields. */
export class Privacy {
  private readonly policies: Policies;
  private readonly journals = new WeakMap<History["journal"], JournalValues>();
  /** What masks the events of a run, by the name of its workflow. */
  private readonly shownBy: ReadonlyMap<string, Rules>;

  constructor(private readonly app: Pick<Assembly, "links" | "settings" | "container">) {
    const { links } = app;
    this.policies = new Policies(app);
    this.shownBy = new Map(
      listedWorkflows(links).map((workflow) => [
        workflow.part.name,
        this.policies.rulesOf(policiesWithin(links, workflow)),
      ]),
    );
  }

  exchange(attempt: Attempt, visit: Visit, call: ModelCall): Promise<ChatReply> {
    const masker = this.maskerAt(attempt, visit);
    const detect = (texts: readonly string[]): Promise<Finding[]> =>
      detectWithModels(attempt, visit, masker, this.policies.models, texts);
    return new VeiledCall(attempt, visit, call, masker, detect).exchange();
  }

  /** Throws if the answer is blocked. Its entry keeps what models found in the input and the answer, for events. */
  async checkAnswer(attempt: Attempt, { key, visit, answer }: StageEffect): Promise<SucceededEntry> {
    const masker = this.maskerAt(attempt, visit);
    const text = JSON.stringify(valueAt(attempt.run.journal, known(answer, "an answer").entry));
    const found = await detectWithModels(attempt, visit, masker, this.policies.models, [text]);
    masker.known.addFindings(found);
    const { blocked } = await masker.maskValues(text);
    if (blocked) throw await refusalBy(masker, blocked);
    return { type: "succeeded", key, ...(found.length > 0 && { value: { veiled: { found } } }) };
  }

  withEchoes(run: History, turn: StoredTurn): StoredTurn {
    if (this.policies.fields.isEmpty) return turn;
    const echoes = this.knownTo(run).echoesIn(JSON.stringify([turn.input, turn.output, turn.memory]));
    return echoes.length > 0 ? { ...turn, echoes } : turn;
  }

  show(run: History, value: unknown): Promise<unknown> {
    return shownValue(this.viewerOf(run), value);
  }

  showEvent(run: History, event: RunEvent): Promise<RunEvent> {
    return shownEvent(this.viewerOf(run), event);
  }

  showTimeline(run: History): Promise<TimelineEntry[]> {
    const viewer = this.viewerOf(run);
    return Promise.all(
      timelineOf(run.journal).map(async (entry) => ({
        ...entry,
        detail: String(await shownValue(viewer, entry.detail)),
      })),
    );
  }

  private maskerAt(attempt: Attempt, visit: Visit): Masker {
    return new Masker({
      rules: this.policies.rulesOf(policiesAt(this.app.links, visit)),
      fields: this.policies.fields,
      ofJournal: this.knownTo(attempt.run),
      call: (component, method, argument) =>
        callMethod(attempt, visit, { component, method, args: [argument] }),
      node: visit.node.name,
    });
  }

  /** What masks all that people see of a run. */
  viewerOf(run: History): MaskerOptions {
    const { policies, app } = this;
    const workflow = (run.journal[0] as StartedEntry | undefined)?.workflow ?? "";
    return {
      rules: this.shownBy.get(workflow) ?? policies.rulesOf(policies.all),
      fields: policies.fields,
      ofJournal: this.knownTo(run),
      call: (policy, method, argument) =>
        (app.container.instanceOf(policy) as Record<typeof method, (argument: string) => unknown>)[method](
          argument,
        ),
    };
  }

  private knownTo({ journal, memory }: History): KnownValues {
    const values = this.journals.get(journal) ?? new JournalValues(journal, this.policies.fields);
    this.journals.set(journal, values);
    return values.current(memory);
  }
}
