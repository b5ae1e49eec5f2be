import { AgbossError } from "@agboss/runtime";
import type { A2AReply } from "./types.js";

/** A remote agent could not be used, or did not give what was asked for. `code` tells which. */
export class A2ARemoteError extends AgbossError {
  override name = "A2ARemoteError";
  /** What the agent answered, if `execute` could not use it. With its `taskId`, a waiting task can be answered. */
  declare readonly reply: A2AReply | undefined;

  // It has no `cause`: what the SDKs and the system throw may quote a secret.
  constructor(
    code: string,
    /** The client's `name`. */
    readonly agent: string,
    /** Completes "The agent "billing" …". */
    fault: string,
    reply?: A2AReply,
  ) {
    super(code, `The agent ${JSON.stringify(agent)} ${fault}`);
    // It stays out of what a logger prints.
    Object.defineProperty(this, "reply", { value: reply });
  }
}

/** The agent answered with HTTP status 401 or 403. */
export class A2ACallerRejectedError extends A2ARemoteError {
  override name = "A2ACallerRejectedError";

  constructor(agent: string) {
    super(
      "a2a.caller-rejected",
      agent,
      "does not accept this caller. Check the credentials that its client gives.",
    );
  }
}
