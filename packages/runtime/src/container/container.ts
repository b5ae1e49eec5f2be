import { known } from "@agboss/core";
import { ExecutionContext, LiveContext } from "../context/execution-context.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import type { Linked } from "../link/link.js";
import { Clock, type IdGenerator, SystemClock, UuidGenerator } from "./infrastructure.js";
import type { ContainerPlan, Source } from "./plan.js";

type Hook = "onInit" | "onStart" | "onStop" | "onDestroy";

/** One instance of each class, for the life of an app. */
export class Container {
  readonly clock: Clock;
  readonly ids: IdGenerator;
  /** Made only if some class depends on `ExecutionContext`, so that other apps do not pay for `AsyncLocalStorage`. */
  live: LiveContext | undefined;
  /** In the order of creation: dependencies first. */
  private readonly instances = new Map<Linked, object>();
  private readonly systemClock = new SystemClock();
  private readonly uuids = new UuidGenerator();

  constructor(plan: ContainerPlan) {
    for (const [linked, sources] of plan.classes) {
      const args = sources.map((source) => this.valueOf(source));
      try {
        this.instances.set(linked, Reflect.construct(linked.type, args) as object);
      } catch (cause) {
        throw new AgbossError(
          "di.construction-failed",
          `The constructor of ${linked.part.className} threw: ${messageOf(cause)}`,
          { cause },
        );
      }
    }
    this.clock = this.valueOf(plan.clock) as Clock;
    this.ids = this.valueOf(plan.ids) as IdGenerator;
  }

  instanceOf(linked: Linked): object {
    return known(this.instances.get(linked), `the instance of ${linked.part.className}`);
  }

  /** If a hook fails, whatever has started is stopped, and whatever was initialised is destroyed. */
  async start(): Promise<void> {
    const passed = { onInit: [] as Linked[], onStart: [] as Linked[] };
    try {
      for (const hook of ["onInit", "onStart"] as const) {
        for (const linked of this.instances.keys()) {
          await this.call(linked, hook);
          passed[hook].push(linked);
        }
      }
    } catch (error) {
      await this.callInReverse("onStop", passed.onStart);
      await this.callInReverse("onDestroy", passed.onInit);
      throw error;
    }
  }

  /** Calls the hook on dependents first. One that fails does not stop the rest; the failures are returned. */
  async callInReverse(hook: "onStop" | "onDestroy", among = [...this.instances.keys()]): Promise<unknown[]> {
    const failures: unknown[] = [];
    for (const linked of among.toReversed())
      await this.call(linked, hook).catch((error: unknown) => failures.push(error));
    return failures;
  }

  private async call(linked: Linked, hook: Hook): Promise<void> {
    try {
      await (this.instanceOf(linked) as Partial<Record<Hook, () => unknown>>)[hook]?.();
    } catch (cause) {
      throw new AgbossError(
        "di.hook-failed",
        `${linked.part.className}.${hook} failed: ${messageOf(cause)}`,
        { cause },
      );
    }
  }

  private valueOf(source: Source): unknown {
    if (source.kind === "value") return source.value;
    if (source.kind === "class") return this.instanceOf(source.linked);
    if (source.contract === ExecutionContext) return (this.live ??= new LiveContext()).context;
    return source.contract === Clock ? this.systemClock : this.uuids;
  }
}
