import {
  type AnyClass,
  checkOptionKeys,
  InjectionToken,
  partOf,
  provide,
  Replacement,
  type Tagged,
} from "@agboss/runtime";
import { type Stubbing, stubbingOf } from "./mcp/stub.js";
import type { AnyMcpServer } from "./mcp/tool-script.js";
import { misuse, shown } from "./misuse.js";

export type Override = Tagged<"override">;

export interface TestOptions {
  readonly overrides?: readonly Override[];
  /** The MCP servers to start for real. The others are scripted. */
  readonly realMcp?: readonly AnyClass[];
}

const made = new WeakSet();

/**
 * Puts a fake wherever a service, a contract, a channel or a role is asked for. The fake need not extend it, and needs
 * `@Injectable` only if it has `deps` of its own.
 */
export function override<Service>(
  contract: AnyClass<Service>,
  fake: AnyClass<Partial<NoInfer<Service>>>,
): Override;
/** Answers a server's calls as its `mcpServerStub` would. */
export function override<Server extends AnyMcpServer>(
  server: AnyClass<Server>,
  stub: NoInfer<Server>,
): Override;
/** Gives a token another value. */
export function override<Value>(token: InjectionToken<Value>, value: NoInfer<Value>): Override;
export function override(target: unknown, replacement: unknown): unknown {
  const provider =
    target instanceof InjectionToken ? provide(target, replacement) : fakeFor(target, replacement);
  made.add(provider);
  return provider;
}

function fakeFor(contract: unknown, fake: unknown): Replacement | Stubbing {
  if (typeof contract !== "function") {
    throw misuse(`override takes a class or an InjectionToken first, but got ${shown(contract)}.`);
  }
  if (!["service", "channel", "channelRole"].includes(partOf(contract)?.kind ?? "service")) {
    throw misuse(
      `override replaces services, channels and roles, and ${contract.name} is none of those. Use mockOf for its code, or mockLlm for its model.`,
    );
  }
  const stubbing = stubbingOf(fake);
  if (stubbing?.server === contract) return stubbing;
  if (stubbing) throw misuse(`override(${contract.name}, …) was given a stub of ${stubbing.server.name}.`);
  if (typeof fake !== "function") {
    throw misuse(`override(${contract.name}, …) takes a class: the container creates the fake.`);
  }
  return new Replacement(contract as AnyClass, fake);
}

export function overridesIn(
  options: TestOptions,
  subject: string,
  more: readonly string[] = [],
): readonly unknown[] {
  checkOptionKeys(subject, options, ["overrides", "realMcp", ...more]);
  const overrides: unknown = options.overrides ?? [];
  if (Array.isArray(overrides) && overrides.every((one: object) => made.has(one))) return overrides;
  throw misuse(`\`overrides\` of ${subject} must be a list of override(…) calls.`);
}
