import { known } from "@agboss/core";
import type { AnyClass } from "../authoring/class.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import type { BuiltIns } from "./built-ins.js";
import { connect, type ConnectionHost } from "./connections.js";
import type { Constructible, ContainerPlan, Source } from "./planner.js";
import { implementsContract } from "./registry.js";

type Hook = "onInit" | "onStart" | "onStop" | "onDestroy";

/** One instance of each class, for the life of an app. */
export class Container {
  /** In the order of creation: dependencies first. */
  private readonly instances = new Map<Constructible, object>();
  /** Whether it is waiting for a lifecycle hook. */
  isInHook = false;
  private disconnect: (() => Promise<unknown>) | undefined;

  constructor(
    private readonly plan: ContainerPlan,
    readonly builtIns: BuiltIns,
  ) {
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
  }

  /** What stands for a contract of the infrastructure, or for a channel that a tool names. */
  get<Instance>(contract: AnyClass<Instance>): Instance {
    return this.valueOf(
      known(this.plan.resolved.get(contract), `the provider of ${contract.name}`),
    ) as Instance;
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
  async start(host: Omit<ConnectionHost, "stepSignal">): Promise<void> {
    this.disconnect = await connect(this.all, this.builtIns, host);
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
      await this.disconnect();
      throw error;
    }
  }

  /** Calls `onStop`, waits for the work that is left, and calls `onDestroy`. Hooks that failed are thrown last. */
  async stop(drain?: () => Promise<unknown>): Promise<void> {
    const failures = await this.callInReverse("onStop");
    await drain?.();
    failures.push(...(await this.callInReverse("onDestroy")));
    await this.disconnect?.();
    this.builtIns.live?.close();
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
    this.isInHook = true;
    try {
      await (this.instanceOf(linked) as Partial<Record<Hook, () => unknown>>)[hook]?.();
    } catch (cause) {
      throw new AgbossError(
        "di.hook-failed",
        `${linked.part.className}.${hook} failed: ${messageOf(cause)}`,
        { cause },
      );
    } finally {
      this.isInHook = false;
    }
  }

  private valueOf(source: Source): unknown {
    if (source.kind === "value") return source.value;
    if (source.kind === "class") return this.instanceOf(source.linked);
    return this.builtIns.valueOf(source.contract);
  }
}
