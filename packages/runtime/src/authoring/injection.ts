import type { ApplicationContext } from "../context/levels.js";
import type { StoreProvider } from "../store/store.js";
import { type AnyClass, erased } from "./class.js";

/** Names a value that components can depend on. Classes need no token. */
export class InjectionToken<Value> {
  /** Ties the token to its value's type; no such property exists. */
  declare readonly "~value": Value;

  constructor(readonly name: string) {}
}

export class ValueProvider {
  // A private member keeps a look-alike `{ provide, useValue }` from passing the type checker.
  declare private readonly nominal: never;

  constructor(
    readonly token: InjectionToken<unknown>,
    readonly value: unknown,
  ) {}
}

/** Gives a token its value. The value may be any expression; it is evaluated when the app starts. */
export function provide<Value>(token: InjectionToken<Value>, value: NoInfer<Value>): ValueProvider {
  return new ValueProvider(token, value);
}

export type Provider = AnyClass | ValueProvider | StoreProvider;
export type Dependency = AnyClass | InjectionToken<unknown>;
export type Dependencies = readonly Dependency[];

export interface WithDeps<Deps extends Dependencies> {
  /** What the constructor takes, in order. */
  readonly deps?: Deps;
}

/** `deps` cannot say which environment an `ApplicationContext` has, so the constructor may name any. */
type Injected<Instance> =
  Instance extends ApplicationContext<unknown> ? Instance & ApplicationContext<never> : Instance;

type Instances<Deps extends Dependencies> = number extends Deps["length"]
  ? never[]
  : {
      -readonly [Index in keyof Deps]: Deps[Index] extends InjectionToken<infer Value>
        ? Value
        : Deps[Index] extends AnyClass<infer Instance>
          ? Injected<Instance>
          : never;
    };

type TakesAll<Class, Deps extends Dependencies> = Class extends abstract new (...args: infer Taken) => unknown
  ? number extends Deps["length"]
    ? unknown
    : Deps["length"] extends Taken["length"]
      ? unknown
      : "`deps` lists more than the constructor takes"
  : never;

/** Accepts a class whose constructor takes exactly `Deps`, and whose instances are a `Handler`. */
export type ComponentDecorator<Deps extends Dependencies = [], Handler = object> = <
  Class extends abstract new (...args: Instances<Deps>) => Handler,
>(
  target: Class & TakesAll<Class, Deps>,
  context?: ClassDecoratorContext,
) => void;

/** A service. The container creates one instance for the app, if some `providers` lists the class. */
export const Injectable: <const Deps extends Dependencies = []>(
  options?: WithDeps<Deps>,
) => ComponentDecorator<Deps> = () => erased;

/** Called after every component is constructed, dependencies first. */
export interface OnInit {
  onInit(): void | Promise<void>;
}

/** Called after every `onInit`, dependencies first. */
export interface OnStart {
  onStart(): void | Promise<void>;
}

/** Called when `app.close` begins, dependents first. */
export interface OnStop {
  onStop(): void | Promise<void>;
}

/** Called once the runs in flight have ended, dependents first. */
export interface OnDestroy {
  onDestroy(): void | Promise<void>;
}
