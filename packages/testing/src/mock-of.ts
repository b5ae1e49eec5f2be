import type { AnyClass, Container } from "@agboss/runtime";
import type { Mock } from "vitest";
import { misuse, shown } from "./misuse.js";
import { vitest } from "./vitest.js";

/** The app's own instance. Each method is a spy, which runs the real code until it is told otherwise. */
export type MockOf<Instance> = {
  [Key in keyof Instance]: Instance[Key] extends (...args: infer Args) => infer Result
    ? Mock<(...args: Args) => Result>
    : Instance[Key];
};

/** Spies on every instance at once, so that a `mockOf` that comes after a run still sees the run's calls. */
export function spyOnContainer(
  container: Container,
): <Instance>(type: AnyClass<Instance>) => MockOf<Instance> {
  container.all.forEach(spyOnMethods);
  return <Instance>(type: AnyClass<Instance>) => {
    const [instance, second] = typeof type === "function" ? container.find(type) : [];
    if (second) throw misuse(`Several classes of this app extend ${type.name}. Give mockOf one of them.`);
    if (instance) return spyOnMethods(instance) as MockOf<Instance>;
    throw misuse(
      `This app has no instance of ${shown(type)}. mockOf takes a service, a contract or a component with code; mockLlm scripts a model.`,
    );
  };
}

function spyOnMethods(instance: object): object {
  const seen = new Set<string>(["constructor"]);
  let owner = instance as object | null;
  for (; owner && owner !== Object.prototype; owner = Reflect.getPrototypeOf(owner)) {
    for (const [key, { value, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (!seen.has(key) && isMethod(value)) {
        Reflect.defineProperty(instance, key, {
          value: vitest.vi.fn(value),
          enumerable,
          writable: true,
          configurable: true,
        });
      }
      seen.add(key);
    }
  }
  return instance;
}

/** A field may also hold a class, or a client that is a function with members. A spy would change what those are. */
function isMethod(value: unknown): value is (...args: unknown[]) => unknown {
  if (typeof value !== "function" || vitest.vi.isMockFunction(value) || Object.keys(value).length > 0) {
    return false;
  }
  return Object.getOwnPropertyDescriptor(value, "prototype")?.writable !== false;
}
