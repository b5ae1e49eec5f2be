import { fallbackFaultOf, type Leg, legsOf, LinkedList, type ServingFault } from "@agboss/core";
import type { Assembly } from "../../app/assembly.js";
import { Abortable } from "../../engine/abortable.js";
import { AgbossError } from "../../errors/agboss-error.js";
import { GraphRuleError, type Violation } from "../../errors/app-errors.js";
import type { Environment, Provider } from "../../settings/providers.js";
import { type ChatCall, ChatModel, type ChatReply, type ChatRequest } from "../chat-model.js";
import { ModelCallError, ModelKindError } from "../model-errors.js";
import { calleeOf } from "./failures.js";
import { lineupOf } from "./lineup.js";
import { type Errand, ProviderClient } from "./provider-client.js";

type Legs = readonly Leg<ProviderClient>[];

/** Takes each call to the provider that serves its model, or to a fallback while that one's circuit is open. */
export class ModelGateway extends ChatModel {
  private readonly all: readonly ProviderClient[];
  private serving: readonly ProviderClient[];
  private readonly tentative: ProviderClient | undefined;
  private readonly replacement: string | undefined;
  private readonly legs = { chat: new Map<string, Legs>(), any: new Map<string, Legs>() };
  private readonly inFlight = new LinkedList<Errand>();
  private isClosed = false;

  /** Throws unless every model that the app may call has one provider. It contacts none. */
  constructor(app: Assembly, env: Environment) {
    super();
    const listed = listedIn(app);
    const { providers, model, tentative } = lineupOf(listed, env);
    const clients = new Map<Provider, ProviderClient>();
    for (const one of new Set([...listed, ...providers])) clients.set(one, new ProviderClient(one, env, app));
    this.all = [...clients.values()];
    this.serving = providers.flatMap((one) => clients.get(one) ?? []);
    this.tentative = tentative && clients.get(tentative);
    this.replacement = model;

    const violations = [...duplicatesAmong(listed), ...this.faultsIn(app)];
    if (violations.length > 0) throw new GraphRuleError(violations);
  }

  override async chat(request: ChatRequest, call: ChatCall): Promise<ChatReply> {
    call.abortable.throwIfAborted();
    const model = this.replacement ?? request.model;
    if (this.isClosed) throw closedError(model);
    const abortable = new Abortable().follow(call.abortable);
    const errand = {
      request: model === request.model ? request : { ...request, model },
      call,
      abortable,
      attempts: 0,
    };
    const link = this.inFlight.add(errand);
    try {
      return await this.deliver(errand);
    } finally {
      abortable.unfollow();
      this.inFlight.remove(link);
    }
  }

  /** The providers that can be called, each with the models whose circuits are open. */
  circuits(): { provider: string; open: string[] }[] {
    return this.serving
      .filter(({ settings }) => settings.lack === undefined)
      .map(({ part, openModels }) => ({ provider: part.name, open: openModels }));
  }

  /** Fails the calls in flight, and closes every provider, even if one of them throws. */
  override async close(): Promise<void> {
    this.isClosed = true;
    for (const { abortable, request } of this.inFlight.values()) abortable.abort(closedError(request.model));
    const closed = await Promise.allSettled(this.all.map((client) => client.close()));
    for (const one of closed) if (one.status === "rejected") throw one.reason;
  }

  private async deliver(errand: Errand): Promise<ChatReply> {
    const legs = this.legsFor(errand.request.model, !!errand.call.decision);
    let last: unknown;
    for (const leg of legs) {
      const { server, model } = leg;
      const breaker = server.breakerOf(model);
      const pass = breaker.admit();
      if (!pass) {
        last = openError(leg, legs);
        continue;
      }
      try {
        const reply = await server.call(leg, errand);
        pass.end("succeeded");
        return reply;
      } catch (error) {
        const known = error instanceof ModelCallError && !errand.abortable.isAborted ? error : undefined;
        pass.end(known?.failure ? "failed" : "inconclusive");
        if (server === this.tentative && (known?.status === 404 || known?.status === 405)) {
          this.serving = this.serving.filter((one) => one !== server);
          for (const byModel of Object.values(this.legs)) byModel.clear();
          return this.deliver(errand);
        }
        if (!known?.failure || !breaker.isOpen) throw error;
        last = error;
      }
    }
    throw last;
  }

  private legsFor(model: string, mayDecide: boolean): Legs {
    const known = mayDecide ? this.legs.any : this.legs.chat;
    const legs = known.get(model) ?? legsOf(this.serving, model, mayDecide);
    if ("code" in legs) {
      if ("code" in legsOf(this.serving, model, true)) throw new AgbossError(legs.code, legs.message);
      throw new ModelKindError(
        `"${model}" is a decision model, and writes no text. Call \`decide\`, or name a chat model.`,
      );
    }
    known.set(model, legs);
    return legs;
  }

  private faultsIn({ settings, container, links }: Assembly): Violation[] {
    const broken = fallbackFaultOf(this.serving);
    if (broken) return [{ code: broken.code, message: broken.message }];

    const engines = container.builtIns.hasRouterFactory ? [...settings.routerEngines] : [];
    const uses = [
      ...settings.modelUses,
      ...engines.map(([id, { model }]) => ({ user: links.get(id), model })),
    ];
    const faults = new Map<string, Violation>();
    for (const { user, model } of uses) {
      const legs = legsOf(
        this.serving,
        this.replacement ?? model,
        user.part.kind !== "agent" && user.part.kind !== "compaction",
      );
      const source = this.replacement === undefined ? user.part.className : "AGBOSS_MODEL";
      if ("code" in legs && !faults.has(legs.message)) faults.set(legs.message, violationOf(legs, source));
    }
    return [...faults.values()];
  }
}

function listedIn({ container, links }: Assembly): Provider[] {
  return container.all.flatMap((handler) => {
    const linked = links.of(handler.constructor);
    return linked?.part.kind === "modelProvider" ? [{ ...linked, part: linked.part, handler }] : [];
  });
}

function duplicatesAmong(providers: readonly Provider[]): Violation[] {
  return providers.flatMap(({ part }) => {
    const first = providers.find((one) => one.part.name === part.name)?.part ?? part;
    if (first === part) return [];
    const message = `${first.className} and ${part.className} are both named "${part.name}".`;
    return [{ code: "model.duplicate-provider", message }];
  });
}

function violationOf({ code, message, server }: ServingFault<ProviderClient>, source: string): Violation {
  return { code, message: server ? message : `${message} ${source} names that model.` };
}

function openError({ server, model }: Leg<ProviderClient>, legs: Legs): ModelCallError {
  const { failureThreshold, openFor } = server.settings.breaker;
  const advice =
    legs.length > 1
      ? "There is no further fallback."
      : "Give its `circuitBreakerPolicy` a `fallback`, or try later.";
  return new ModelCallError(
    "model.circuit-open",
    `Cannot call ${calleeOf(server.part.name, model)}: its circuit is open, for ${openFor.milliseconds / 1000} s at a time, since ${failureThreshold} of its calls failed. ${advice}`,
  );
}

function closedError(model: string): ModelCallError {
  const message = `The call to "${model}" ended because the app closed. Await every run before closing the app.`;
  return new ModelCallError("model.closed", message, { usage: {} });
}
