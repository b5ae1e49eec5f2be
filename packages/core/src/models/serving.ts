import { type ComponentId, nameIn } from "../manifest/common.js";
import type { ModelPattern, ModelProviderPart } from "../manifest/parts.js";

// Which provider takes a call. The compiler asks this of the ids that are static, and the runtime of them all.

/** Where calls go while a provider's circuit is open. */
export type Fallback = { readonly model: string } | { readonly provider: ComponentId };

export interface Server {
  readonly part: ModelProviderPart;
  readonly fallback?: Fallback | undefined;
}

/** One way to have a call answered. */
export interface Leg<S extends Server> {
  readonly server: S;
  readonly model: string;
  readonly purpose: "chat" | "decision";
}

export interface ServingFault<S extends Server> {
  readonly code: "model.unserved" | "model.ambiguous-provider" | "model.invalid-fallback";
  readonly message: string;
  /** The provider whose `fallback` is at fault, if it is not the model asked for. */
  readonly server?: S;
}

function matchesModel(pattern: ModelPattern, model: string): boolean {
  if (typeof pattern !== "string") return new RegExp(pattern.source, pattern.flags).test(model);
  const pieces = pattern.split("*").map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${pieces.join(".*")}$`, "s").test(model);
}

export function patternText(pattern: ModelPattern): string {
  return typeof pattern === "string" ? pattern : `/${pattern.source}/${pattern.flags}`;
}

/** The provider of a model, and then each fallback in turn. `mayDecide` prefers a decision provider to chat. */
export function legsOf<S extends Server>(
  servers: readonly S[],
  model: string,
  mayDecide: boolean,
): Leg<S>[] | ServingFault<S> {
  const first = legAmong(servers, model, mayDecide);
  if ("code" in first) return first;
  const legs = [first];
  for (const { server, model: current } of legs) {
    const { fallback } = server;
    // A provider may fall back on a model of its own, and that model has nowhere further to go.
    if (!fallback || ("model" in fallback && fallback.model === current)) break;
    const next =
      "model" in fallback
        ? legAmong(servers, fallback.model, mayDecide)
        : legAmong(servers.filter(isFallbackOf(server)), current, mayDecide);
    if ("code" in next) return badFallback(server, `cannot take "${current}". ${next.message}`);
    if (legs.some((leg) => leg.server === next.server && leg.model === next.model)) {
      const circle = [...legs, next].map((leg) => `"${leg.model}" at ${leg.server.part.className}`);
      return badFallback(server, `goes round in a circle: ${circle.join(" → ")}.`);
    }
    legs.push(next);
  }
  return legs;
}

/** The first fault of a fallback that shows whatever the models in use. */
export function fallbackFaultOf<S extends Server>(servers: readonly S[]): ServingFault<S> | undefined {
  for (const server of servers) {
    const { fallback } = server;
    if (!fallback) continue;
    if ("model" in fallback) {
      const legs = legsOf(servers, fallback.model, server.part.purposes.includes("decision"));
      if ("code" in legs) {
        return legs.server ? legs : badFallback(server, `cannot be called. ${legs.message}`);
      }
    } else if (!servers.some(isFallbackOf(server))) {
      return badFallback(server, `is ${nameIn(fallback.provider)}, which is not in \`providers\`.`);
    } else {
      const chain = new Set([server]);
      for (const one of chain) for (const next of servers.filter(isFallbackOf(one))) chain.add(next);
      if (![...chain].some((one) => isFallbackOf(one)(server))) continue;
      const circle = [...chain, server].map(({ part }) => part.className);
      return badFallback(server, `goes round in a circle: ${circle.join(" → ")}.`);
    }
  }
  return undefined;
}

function legAmong<S extends Server>(
  servers: readonly S[],
  model: string,
  mayDecide: boolean,
): Leg<S> | ServingFault<S> {
  const matching = servers.filter(({ part }) => part.serves.some((one) => matchesModel(one, model)));
  for (const purpose of mayDecide ? (["decision", "chat"] as const) : (["chat"] as const)) {
    const able = matching.filter(({ part }) => part.purposes.includes(purpose));
    // A provider stands back from the models of the one that falls back on it.
    const [server, ...others] = able.filter((one) => !able.some((other) => isFallbackOf(other)(one)));
    if (!server) continue;
    if (others.length === 0) return { server, model, purpose };
    const names = [server, ...others].map(({ part }) => part.className).join(" and ");
    return { code: "model.ambiguous-provider", message: `"${model}" is served by ${names}.` };
  }
  const offers = servers.map(
    ({ part }) => `${part.className} serves ${part.serves.map(patternText).join(", ")}`,
  );
  const message = matching[0]
    ? `An agent needs chat, and ${matching[0].part.className} serves "${model}" only for decisions.`
    : `No provider serves "${model}": ${offers.join("; ")}.`;
  return { code: "model.unserved", message };
}

function isFallbackOf({ fallback }: Server): (other: Server) => boolean {
  return ({ part }) => !!fallback && "provider" in fallback && fallback.provider === part.id;
}

function badFallback<S extends Server>(server: S, fault: string): ServingFault<S> {
  return {
    code: "model.invalid-fallback",
    message: `The fallback of ${server.part.className} ${fault}`,
    server,
  };
}
