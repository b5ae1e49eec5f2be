import {
  AgbossError,
  type AnyClass,
  type ChatCall,
  ChatModel,
  type ChatReply,
  type ChatRequest,
  partOf,
  ROUTER_FACTORY,
} from "@agboss/runtime";
import { misuse, shown } from "../misuse.js";
import { ROUTER_ENGINES } from "./render.js";
import { Script } from "./script.js";

export type ModelCaller = AnyClass | typeof ROUTER_FACTORY;

/** Stands where the app's model client would, so no test can reach a live model. */
export class ScriptedModel extends ChatModel {
  /** The test's own mistakes. A flow's error handlers can swallow them, so they are thrown again after the test. */
  readonly mistakes: Error[] = [];
  private readonly scripts = new Map<unknown, Script>([[ROUTER_FACTORY, new Script(ROUTER_ENGINES)]]);

  scriptOf(caller: unknown): Script {
    const known = this.scripts.get(caller);
    if (known) return known;
    const part = partOf(caller);
    if (
      part?.kind !== "agent" &&
      part?.kind !== "router" &&
      part?.kind !== "arbiter" &&
      part?.kind !== "piiPolicy" &&
      part?.kind !== "judge" &&
      part?.kind !== "guardrail" &&
      part?.kind !== "compaction" &&
      part?.kind !== "replyInterpreter"
    ) {
      throw misuse(
        `mockLlm takes an agent, a router, an arbiter, a judge, a guardrail, a compaction, a PII policy, a reply interpreter or ROUTER_FACTORY, and ${shown(caller)} is none of those.`,
      );
    }
    if ("decidedBy" in part && part.decidedBy === "code") {
      throw misuse(
        `${part.className} is decided by code, so it has no model. Use mockOf(${part.className}).`,
      );
    }
    if (part.kind === "compaction" && part.strategy === "none") {
      throw misuse(`${part.className} writes no summary, so it has no model.`);
    }
    const script = new Script(part);
    this.scripts.set(caller, script);
    return script;
  }

  override async chat(request: ChatRequest, call: ChatCall): Promise<ChatReply> {
    const admitted = call.meter?.admit(call.abortable);
    if (admitted) await admitted;
    try {
      return await this.scriptOf(call.caller).answer(request, call);
    } catch (error) {
      if (isMistake(error)) this.mistakes.push(error);
      throw error;
    }
  }

  override close(): Promise<void> {
    return Promise.resolve();
  }
}

/** A script that does not fit, or an `expect` that failed inside a reply's function. */
export function isMistake(error: unknown): error is Error {
  if (error instanceof AgbossError) return error.code.startsWith("test.");
  return error instanceof Error && error.name === "AssertionError";
}
