import { known } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { ExecutionContext, LiveContext } from "../context/execution-context.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { Clock, type IdGenerator, SystemClock, UuidGenerator } from "./infrastructure.js";
import type { Constructible, ContainerPlan, Source } from "./planner.js";
import { implementsContract } from "./registry.js";

type Hook = "onInit" | "onStart" | "onStop" | "onDestroy";

/** One instance of each class, for the life of an app. */
export class Container {
  readonly clock: Clock;
  readonly ids: IdGenerator;
  /** Made only if some class depends on `ExecutionContext`, so that other apps do not pay for `AsyncLocalStorage`. */
  live: LiveContext | undefined;
  /** In the order of creation: dependencies first. */
  private readonly instances = new Map<Constructible, object>();
  private readonly systemClock = new SystemClock();
  private readonly uuids = new UuidGenerator();

  constructor(private readonly plan: ContainerPlan) {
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

  instanceOf(linked: Constructible): object {
    return known(this.instances.get(linked), `the instance of ${linked.part.className}`);
  }

  get all(): object[] {
    return [...this.instances.values()];
  }

  /** What stands for a class or a contract: its replacement, its own instance, or its implementations. */
  find(contract: AnyClass): unknown[] {
    const standing = new Map<unknown, unknown>();
    for (const [{ type }, instance] of this.instances) standing.set(type, instance);
    for (const [type, source] of this.plan.replaced) standing.set(type, this.valueOf(source));
    if (standing.has(contract)) return [standing.get(contract)];
    const fitting = [...standing].filter(([type]) => implementsContract(type as AnyClass, contract));
    return [...new Set(fitting.map(([, instance]) => instance))];
  }

  /** If a hook fails, whatever has started is stopped, and whatever was initialised is destroyed. */
  async start(): Promise<void> {
    const passed = { onInit: [] as Constructible[], onStart: [] as Constructible[] };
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

  /** Calls `onStop`, waits for the work that is left, and calls `onDestroy`. Hooks that failed are thrown last. */
  async stop(drain?: () => Promise<unknown>): Promise<void> {
    const failures = await this.callInReverse("onStop");
    await drain?.();
    failures.push(...(await this.callInReverse("onDestroy")));
    this.live?.close();
    if (failures.length > 0) {
      throw new AggregateError(failures, `The app closed, but ${failures.map(messageOf).join("; ")}`);
    }
  }

  /** Calls the hook on dependents first. One that fails does not stop the rest; the failures are returned. */
  private async callInReverse(
    hook: "onStop" | "onDestroy",
    among = [...this.instances.keys()],
  ): Promise<unknown[]> {
    const failures: unknown[] = [];
    for (const linked of among.toReversed()) {
      await this.call(linked, hook).catch((error: unknown) => failures.push(error));
    }
    return failures;
  }

  private async call(linked: Constructible, hook: Hook): Promise<void> {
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
