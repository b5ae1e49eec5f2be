import type { AnyClass } from "../authoring/class.js";
import { type Dependency, type InjectionToken, ValueProvider } from "../authoring/injection.js";
import type { Violation } from "../errors/app-errors.js";
import type { AnyLinks, Linked } from "../link/link.js";
import { nodeUtil } from "../node-util.js";
import { StoreProvider } from "../store/store.js";

export function implementsContract(type: AnyClass, contract: AnyClass): boolean {
  return type === contract || type.prototype instanceof contract;
}

/** One layer of providers: those that the modules list, or those that replace them. */
export class Registry {
  readonly classes = new Set<Linked>();
  readonly values = new Map<Dependency, unknown>();
  store: StoreProvider | undefined;
  private readonly providers = new Map<InjectionToken<unknown>, Linked | undefined>();

  constructor(
    private readonly links: AnyLinks,
    private readonly violations: Violation[],
  ) {}

  /** The compiler has checked a module's list, but for values that are computed. It never sees `createApp`'s. */
  add(providers: unknown, module?: Linked, isNested = false): void {
    for (const provider of Array.isArray(providers) ? (providers as unknown[]) : []) {
      if (provider instanceof ValueProvider) this.addValue(provider, module, isNested);
      else if (provider instanceof StoreProvider) this.addStore(provider);
      else this.addClass(provider);
    }
  }

  implementationsOf(contract: Dependency): Linked[] {
    return typeof contract === "function"
      ? [...this.classes].filter(({ type }) => implementsContract(type, contract))
      : [];
  }

  private addStore(store: StoreProvider): void {
    if (this.store && this.store !== store) {
      this.violations.push({ code: "store.duplicate", message: "`providers` lists two stores. Keep one." });
    }
    this.store = store;
  }

  private addClass(provider: unknown): void {
    const linked = this.links.of(provider);
    if (linked && ["service", "channel", "modelProvider"].includes(linked.part.kind)) {
      this.classes.add(linked);
    } else if (typeof provider === "function") {
      const message = `${provider.name} is in \`providers\`, but is not a compiled @Injectable.`;
      this.violations.push({ code: "di.undecorated-provider", message });
    } else {
      this.violations.push({
        code: "di.instance-provider",
        message: "A provider is a class or provide(TOKEN, value).",
      });
    }
  }

  private addValue({ token, value }: ValueProvider, module: Linked | undefined, isNested: boolean): void {
    if (typeof token === "function") {
      const message = `provide gives the class ${(token as AnyClass).name} a value. List a class, or use an InjectionToken.`;
      this.violations.push({ code: "di.instance-provider", message });
    } else if (this.values.has(token) && !nodeUtil().isDeepStrictEqual(this.values.get(token), value)) {
      const code =
        isNested && this.providers.get(token) !== module ? "di.duplicate-token" : "di.conflicting-values";
      this.violations.push({ code, message: `"${token.name}" is provided with two different values.` });
    } else {
      this.values.set(token, value);
      this.providers.set(token, module);
    }
  }
}
