import { AsyncLocalStorage } from "node:async_hooks";
import {
  Abortable,
  type AnyClass,
  BuiltIns,
  type Dependency,
  ExecutionContext,
  ExecutionContextUnavailableError,
  LiveSpendRecorder,
  MemoryStore,
  partOf,
  ROUTER_FACTORY,
  routerFactory,
  SpendRecorder,
  TenantContext,
} from "@agboss/runtime";
import { ScriptedModel } from "../model/scripted-model.js";
import { type Declarations, TEST_APPLICATION, testExecutionContext } from "./contexts.js";

/** No application declares the contexts of a tool on its own, so any subclass that is injected counts as declared. */
export class ToolBuiltIns extends BuiltIns implements Declarations {
  readonly calls = new AsyncLocalStorage<ExecutionContext>();
  readonly model = new ScriptedModel();
  tenant: AnyClass | undefined;
  execution: AnyClass | undefined;

  constructor() {
    super(TEST_APPLICATION, new MemoryStore());
  }

  override valueOf(contract: Dependency): unknown {
    if (typeof contract !== "function") return this.routerFactory();
    // There is no run to bill, so a cost is only checked.
    if (contract === SpendRecorder) {
      return new LiveSpendRecorder(
        () => this.calls.getStore(),
        () => undefined,
      );
    }
    const isA = (base: AnyClass): boolean => contract === base || contract.prototype instanceof base;
    if (isA(ExecutionContext)) {
      this.execution = narrower(this.execution, contract);
      return this.liveView(contract, (context) => context);
    }
    if (!isA(TenantContext)) return super.valueOf(contract);
    this.tenant = narrower(this.tenant, contract);
    return this.liveView(contract, (context) => context.tenant);
  }

  /** There is no workflow, and so no model, to run on. */
  private routerFactory(): unknown {
    return routerFactory(({ messages, tools }) => {
      const signal = this.calls.getStore()?.signal;
      if (!signal) throw new ExecutionContextUnavailableError("It was asked outside a call of the tool.");
      signal.throwIfAborted();
      const abortable = new Abortable();
      const stopListening = abortable.followSignal(signal);
      return this.model
        .chat({ model: "scripted", messages, tools }, { caller: ROUTER_FACTORY, abortable })
        .finally(stopListening);
    });
  }

  /** Reads through to the call in progress, as an app's contexts do. */
  private liveView(contract: AnyClass, select: (context: ExecutionContext) => object): object {
    const members = select(testExecutionContext());
    const part = partOf(contract);
    const fields = new Set<unknown>(part?.kind === "dto" ? part.fields.map(({ name }) => name) : []);
    return new Proxy(Object.create(contract.prototype as object) as object, {
      get: (blank, key): unknown => {
        const context = this.calls.getStore();
        if (context) return Reflect.get(select(context), key);
        if (key in Object.prototype || !(key in members || fields.has(key))) return Reflect.get(blank, key);
        throw new ExecutionContextUnavailableError(
          `The ${contract.name} was read outside a call of the tool.`,
        );
      },
    });
  }
}

function narrower(known: AnyClass | undefined, contract: AnyClass): AnyClass {
  return known && known.prototype instanceof contract ? known : contract;
}
