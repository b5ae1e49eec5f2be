import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Repositories } from "agboss";
import { expect } from "vitest";
import { blocksOf, failsOn, type Flow, type Step } from "./generated/model.js";
import { endingsOf, INPUT } from "./generated/oracle.js";
import { type ModelTurn, NANO_USD_PER_CALL } from "./scripted-model.js";

export interface Effect {
  step: Step & { undoes?: string; splits?: number };
  input: string;
  key: string;
}

/** An app, in this process or another. Its `execute` knows the start. */
export interface Host {
  call(method: string, ...args: unknown[]): Promise<unknown>;
  isDead: boolean;
}

type Entry = { type: string; key?: string; spend?: { costUsd?: number }[] };

interface Performance {
  /** The effect's key; for a model, which gets none, its agent, turn and input. */
  id: string;
  input: string;
  output?: string;
  undoes?: string;
  isOutcome: (entry: Entry) => boolean;
  /** How many crashes came before it. */
  life: number;
  isInRetry: boolean;
}

/** One run of a flow, seen from outside: the world that it acts on, the people who answer it, and what must hold. */
export class Trial {
  readonly tenant = randomUUID();
  readonly thread = "thread";
  readonly performed: Performance[] = [];
  /** The journal as each crash left it. */
  private readonly remains: Entry[][] = [];
  /** What has been done that has an undo, with the key of the visit that did it. */
  private readonly standing = new Map<string, string>();
  private readonly answered = new Set<string>();
  private isCancelAccepted = false;
  private isMended = false;

  constructor(
    readonly flow: Flow,
    private readonly store: Repositories,
  ) {}

  /** What a handler does. */
  perform({ step, input, key: idempotencyKey }: Effect, host: Host): unknown {
    if (host.isDead) return new Promise(() => undefined);
    const key = idempotencyKey.slice(idempotencyKey.indexOf(":") + 1);
    const { name, undoes, splits } = step;
    const isTool = key.includes("@");
    const output = splits === undefined && !undoes ? `${input}>${name}` : undefined;
    this.note({ id: idempotencyKey, input, output, undoes, isOutcome: (entry) => entry.key === key });

    const fails = failsOn(step, input, this.isMended);
    if (step.hasUndo && !fails) this.standing.set(`${input}>${name}`, key);
    if (isTool && this.blockAt(input.split(">").at(-1)).hasUndo) this.standing.set(input, key.split("@")[0]);
    for (const [done, by] of undoes ? this.standing : []) {
      if (done === input || key === `${by}:compensation`) this.standing.delete(done);
    }
    const result = () => {
      if (fails) throw new Error(`${name} is broken`);
      if (splits) return Array.from({ length: splits }, (_, index) => ({ text: `${input}.${index}` }));
      return { text: output ?? input };
    };
    if (step.waits === "forever") return new Promise(() => undefined);
    if (step.waits === "forCancel") return this.cancel(host).then(result);
    return step.isAsync ? nextTurn().then(result) : result();
  }

  heard({ agent, turn, text, messages }: ModelTurn) {
    const isOutcome = (entry: Entry) =>
      !!entry.key?.endsWith(`${agent}-agent@${turn}`) && JSON.stringify(entry).includes(text);
    this.note({ id: `${text}@${turn}`, input: messages, isOutcome });
  }

  async record() {
    const [record] = await this.store.executions.list({ tenantId: this.tenant, limit: 2 });
    return record as typeof record | undefined;
  }

  async journal() {
    const record = await this.record();
    return (record ? await this.store.checkpoints.read(record.executionId) : []) as Entry[];
  }

  start(host: Host) {
    return host.call("execute", { text: INPUT }, { thread: this.thread, tenant: this.tenant });
  }

  /** Takes note of what a dead app has left. What the store had accepted by then is never sent again. */
  async crashed() {
    const journal = await this.journal();
    const record = await this.record();
    const [inbox] = record ? await this.store.pauses.findInboxes([record.executionId]) : [];
    for (const { pauseId } of inbox?.decisions ?? []) this.answered.add(pauseId);
    this.isCancelAccepted ||= inbox?.isCancelRequested || journal.some(({ type }) => type === "cancelled");
    this.remains.push(journal);
  }

  /** Does what the run's people would, until it has ended or the app is dead. */
  async attend(host: Host, { recovers = true } = {}) {
    while (!host.isDead) {
      try {
        if (await this.advance(host, recovers)) return;
      } catch (error) {
        if (!host.isDead && !/^(step\.|workflow\.cancelled)/.test((error as { code: string }).code))
          throw error;
      }
    }
  }

  async check() {
    const { performed, remains, store, tenant: tenantId } = this;
    const journal = await this.journal();
    for (const [crash, left] of remains.entries()) {
      expect(journal.slice(0, left.length), "what was stored is kept").toEqual(left);
      const stored = (one: Performance, type: string) =>
        left.some((entry) => entry.type === type && one.isOutcome(entry));
      const hasRetried = left.some(({ type }) => type === "retried");
      const again = performed.filter(
        (one) => one.life > crash && (stored(one, "succeeded") || (stored(one, "failed") && !one.isInRetry)),
      );
      expect(again, "no effect runs once its outcome is stored").toEqual([]);

      const before = performed.filter(({ life }) => life <= crash);
      const unstored = new Set(before.filter((one) => !stored(one, "succeeded")).map(({ output }) => output));
      const early = before.filter(
        ({ input, isInRetry }) => unstored.has(input) || (isInRetry && !hasRetried),
      );
      expect(early, "nothing runs before what it follows from is stored").toEqual([]);
    }
    const clashes = (clash: (a: Performance, b: Performance) => boolean) =>
      performed.filter((a, index) => performed.slice(0, index).some((b) => clash(a, b)));
    expect(
      clashes((a, b) => a.id === b.id && a.life === b.life && a.isInRetry === b.isInRetry),
      "only a crash or a retry repeats an effect",
    ).toEqual([]);
    expect(
      clashes((a, b) => a.id === b.id && a.input !== b.input),
      "a key has one input",
    ).toEqual([]);
    expect(
      clashes(
        (a, b) =>
          a.id !== b.id &&
          !!(a.output ?? a.undoes) &&
          a.output === b.output &&
          a.undoes === b.undoes &&
          a.input === b.input,
      ),
      "a step or an undo has one key",
    ).toEqual([]);

    const calls = journal.flatMap(({ spend }) => spend ?? []);
    const priced = calls.filter(({ costUsd }) => costUsd !== undefined).length;
    expect(await store.ledger.findSpent({ tenantId }), "the ledger has the journal's spend").toEqual({
      calls: calls.length,
      nanoUsd: priced * NANO_USD_PER_CALL,
      callsWithUnknownCost: calls.length - priced,
    });

    const turns = await store.executions.listTurns(
      { tenantId, threadId: this.thread },
      { upTo: 9, limit: 9 },
    );
    expect(endingsOf(this.flow), "it ends as an uninterrupted run could").toContainEqual({
      status: (await this.record())?.status,
      output: turns.map(({ turn }) => (turn as { output: { text: string } }).output.text).join() || undefined,
      standing: [...this.standing.keys()].sort(),
    });
  }

  /** Gives true once the run has ended. */
  private async advance(host: Host, recovers: boolean) {
    const { store, tenant, thread } = this;
    const record = await this.record();
    if (!record) return void (await this.start(host));
    const { status, executionId } = record;
    if (status === "failed" && JSON.stringify(this.flow).includes("untilRetry")) {
      expect(
        (await this.journal()).map(({ type }) => type),
        "a retry is not lost",
      ).not.toContain("retried");
      this.isMended = true;
      return void (await host.call("retry", executionId, { tenant }));
    }
    if (status !== "running" && status !== "paused") return true;

    const [inbox] = await store.pauses.findInboxes([executionId]);
    if (status === "running" || inbox) {
      const outcomes = recovers ? ((await host.call("recover")) as { status: string }[]) : [];
      expect(outcomes.filter(({ status }) => status === "skipped" && !host.isDead)).toEqual([]);
      // A dead process still has the lease.
      if (outcomes.length === 0) await sleep(20);
      return false;
    }
    expect(this.isCancelAccepted, "a cancel is not lost").toBe(false);
    // The newest first, so that answers do not come in the order of their pauses.
    const pause = (await store.pauses.findByExecution(executionId)).at(-1);
    if (!pause) return false;
    const { pauseId, node, args } = pause.ask as { pauseId: string; node: string; args: { text: string } };
    expect(this.answered, "a decision is not lost").not.toContain(pauseId);
    const block = this.blockAt(node.split("-")[0]);
    if (block.drops) return void (await this.cancel(host));
    const answer = block.decision
      ? { approved: block.decision === "approve" }
      : { answer: { text: `${args.text}>${block.name}` } };
    await host.call("resume", thread, { pauseId, ...answer }, { tenant });
    this.answered.add(pauseId);
    return false;
  }

  private async cancel(host: Host) {
    if (this.isCancelAccepted) return;
    const { cancelled } = (await host.call("cancel", this.thread, { tenant: this.tenant })) as {
      cancelled: boolean;
    };
    this.isCancelAccepted ||= cancelled;
  }

  private blockAt(name: string | undefined) {
    return blocksOf(this.flow).find((block) => block.name === name) as {
      name: string;
      hasUndo?: boolean;
      drops?: boolean;
      decision?: string;
    };
  }

  private note(performance: Omit<Performance, "life" | "isInRetry">) {
    this.performed.push({ ...performance, life: this.remains.length, isInRetry: this.isMended });
  }
}
