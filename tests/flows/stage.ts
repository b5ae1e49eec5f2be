import type { ActionContext } from "agboss";
import { afterEach, beforeEach, expect } from "vitest";
import { contextOf, giving, settled } from "../engines/engine.js";

interface Call {
  readonly name: string;
  readonly input: Record<string, unknown>;
  readonly ctx: ActionContext;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * A run's `executionContext`. Each handler waits on it, so the test decides who ends when, and how.
 * A call goes by its step's key without the run's id: `worker-action:2`.
 */
export class Stage {
  readonly calls: Call[] = [];

  wait(input: unknown, ctx: ActionContext): Promise<never> {
    const name = ctx.idempotencyKey.slice(ctx.run.runId.length + 1);
    return new Promise((resolve, reject) => this.calls.push({ name, input, ctx, resolve, reject } as Call));
  }

  get started() {
    return this.calls.map(({ name }) => name);
  }

  get aborted() {
    return this.calls.filter(({ ctx }) => ctx.run.signal.aborted).map(({ name }) => name);
  }

  call(name: string) {
    expect(this.started).toContain(name);
    return this.calls.find((call) => call.name === name) as Call;
  }

  async answer(name: string, value?: unknown) {
    this.call(name).resolve(value);
    await settled();
  }

  async fail(name: string, error: unknown = new Error(`${name} broke`)) {
    this.call(name).reject(error);
    await settled();
  }
}

/** The base of the actions that wait on the stage. */
export class Staged {
  execute(input: unknown, ctx: ActionContext<Stage>): Promise<never> {
    return (contextOf(ctx) as Stage).wait(input, ctx);
  }
}

/** Starts a run on a new stage, and lets it go as far as it can. `ended` gives its result or its error. */
export async function begin(app, start, input, options = {}) {
  const stage = new Stage();
  const ended = app.execute(start, input, { ...giving(stage), ...options }).catch((error) => error);
  await settled();
  return { stage, ended };
}

/** Fails any test of the file during which Node warns, as it does of a listener leak. Vitest itself fails on an unhandled rejection. */
export function forbidWarnings() {
  const warnings: Error[] = [];
  const record = (warning: Error) => warnings.push(warning);
  beforeEach(() => void process.on("warning", record));
  afterEach(async () => {
    await settled();
    process.off("warning", record);
    expect(warnings.splice(0)).toEqual([]);
  });
}
