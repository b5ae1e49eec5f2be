import type { Client, Problem, ProblemKind, WorkflowService } from "../serving/index.js";
import type { AuthScheme } from "./authentication.js";
import type { Binding } from "./binding.js";

/**
 * What stands behind a binding. Each handler that lists it calls it once. Its routes get the handler's Host and Origin
 * guard, authentication and body limit.
 */
export type Protocol = (host: BindingHost) => Bound;

const protocols = new WeakMap<Binding, Protocol>();

export function bindingOf(protocol: Protocol): Binding {
  const binding = Object.freeze({}) as Binding;
  protocols.set(binding, protocol);
  return binding;
}

/** Undefined for whatever `bindingOf` did not make. */
export function protocolOf(binding: unknown): Protocol | undefined {
  return protocols.get(binding as Binding);
}

export interface BindingHost {
  readonly service: WorkflowService;
  /** How callers prove who they are, for a descriptor. It is empty if, and only if, there is no authentication. */
  readonly authSchemes: readonly AuthScheme[];
  /** Hears of the server's own failures. */
  readonly onError: (error: unknown) => void;
}

export interface Bound {
  readonly routes: readonly Route[];
  /** Writes a refusal of a request to one of these routes in the protocol's own form. The handler adds its headers. */
  refuse?(refusal: Refusal): Response;
  close?(): void | Promise<void>;
}

export interface Route {
  /** `GET` also answers `HEAD`. A method that no route of a path has is refused with 405. */
  readonly method: "GET" | "POST" | "PUT" | "DELETE";
  /** Below `basePath`, such as `/runs/{run}`. One below `/.well-known/` is also answered outside `basePath`. */
  readonly path: string;
  /** It is answered without authentication, and its `client` is undefined. */
  readonly isPublic?: boolean;
  /** What it throws becomes a refusal. */
  handle(request: Request, context: RouteContext): Response | Promise<Response>;
}

export interface RouteContext {
  readonly client: Client;
  /** Where the caller reaches the handler: an origin and `basePath`, without a slash at the end. */
  readonly baseUrl: string;
  /** What stood for each `{name}` of the path, decoded. */
  readonly params: Readonly<Record<string, string>>;
  /** The body, within the limits; undefined if it is empty. What it throws is best left to become a refusal. */
  readonly readJson: () => Promise<unknown>;
}

/** Why a request is not served, in words that are fit for its sender. */
export interface Refusal extends Omit<Problem, "kind"> {
  readonly kind:
    | ProblemKind
    | "unauthenticated"
    | "foreign"
    | "method"
    | "media-type"
    | "too-large"
    | "too-deep"
    | "malformed";
  /** The HTTP status that suits it. */
  readonly status: number;
}
