import { ExecutionContext } from "../context/execution-context.js";
import { AgbossError, messageOf } from "../errors/agboss-error.js";
import { ExecutionContextUnavailableError } from "../errors/app-errors.js";
import type { AnyLinks, LinkedOf } from "../link/link.js";
import type { BuiltIns } from "./built-ins.js";

/** Answers a server's calls in its place. It gets valid arguments, and passes its result through `validated`. */
export type StandIn = (
  tool: string,
  args: object,
  call: { readonly signal: AbortSignal; readonly validated: (result: unknown) => object },
) => Promise<object>;

/** What the maker of a container gives to its MCP servers. */
export interface ConnectionOptions {
  readonly processEnv?: Readonly<Record<string, string | undefined>> | undefined;
  /** Given by the testing kit. A server that has a stand-in is not started. */
  readonly standInFor?: ((server: LinkedOf<"service">) => StandIn | undefined) | undefined;
}

export interface ConnectionHost extends ConnectionOptions {
  readonly links: AnyLinks;
  /** What a setting can name: the environment's fields that hold text, over the process's variables. */
  readonly variables?: ConnectionOptions["processEnv"];
  /** The signal of the step whose code is running, if any is. */
  readonly stepSignal: () => AbortSignal | undefined;
}

export interface Connection {
  open(): Promise<void>;
  /** It never rejects, and may follow an `open` that failed. */
  close(): Promise<void>;
}

export const CONNECTION: unique symbol = Symbol("agboss.connection");

/** A service that an adapter connects to something. It is open before every lifecycle hook, and until after them. */
export interface Connectable {
  /** Checks the settings, and opens nothing yet. */
  [CONNECTION](host: ConnectionHost): Connection;
}

/** Opens the connections side by side, and returns what closes them. If any fails, all are closed. */
export async function connect(
  instances: readonly object[],
  builtIns: BuiltIns,
  options: Omit<ConnectionHost, "stepSignal">,
): Promise<() => Promise<unknown>> {
  const connections = instances
    .filter((instance): instance is Connectable => CONNECTION in instance)
    .map((instance) => instance[CONNECTION]({ ...options, stepSignal: () => signalOf(context) }));
  // Only now, since a class that lacks its decorator has thrown above, and its app has no live context.
  const context: ExecutionContext | undefined =
    connections.length > 0 ? (builtIns.valueOf(ExecutionContext) as ExecutionContext) : undefined;
  const close = (): Promise<unknown> => Promise.all(connections.map((one) => one.close()));
  const outcomes = await Promise.allSettled(connections.map((one) => one.open()));
  const failures = outcomes.flatMap((one): unknown[] => (one.status === "rejected" ? [one.reason] : []));
  if (failures.length === 0) return close;
  await close();
  const [first] = failures;
  if (failures.length === 1 || !(first instanceof AgbossError)) throw first;
  throw new AgbossError(first.code, failures.map(messageOf).join("\n"), {
    cause: new AggregateError(failures),
  });
}

function signalOf(context: ExecutionContext | undefined): AbortSignal | undefined {
  try {
    return context?.signal;
  } catch (error) {
    if (error instanceof ExecutionContextUnavailableError) return undefined;
    throw error;
  }
}
