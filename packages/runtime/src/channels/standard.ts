import { builtInId, type ChannelPart } from "@agboss/core";
import { type ChannelAsk, type ChannelHandler, ChannelOutcome } from "../authoring/channels.js";
import type { AnyClass } from "../authoring/class.js";
import { attach } from "../link/attachment.js";

function describe(type: AnyClass, className: string, name: string, description: string): void {
  const id = builtInId(className);
  const part: ChannelPart = { kind: "channel", id, className, name, description, deps: [], ancestors: [] };
  attach(type, { part, hash: "", builtAgainst: {} });
}

/** Prints the call to stderr, and pauses for the thread's owner. */
export class TerminalUserChannel implements ChannelHandler {
  static {
    describe(this, "TerminalUserChannel", "terminal-user-channel", "Asks the user at the terminal");
  }

  send({ agent, value }: ChannelAsk): Promise<ChannelOutcome> {
    process.stderr.write(`${agent} asks for approval: ${value.summary}\n`);
    return Promise.resolve(ChannelOutcome.awaitReply());
  }
}

export class AutoApproveChannel implements ChannelHandler {
  static {
    describe(this, "AutoApproveChannel", "auto-approve-channel", "Approves every call");
  }

  send(): Promise<ChannelOutcome> {
    return Promise.resolve(ChannelOutcome.decided({ approved: true }));
  }
}

export class AutoRejectChannel implements ChannelHandler {
  static {
    describe(this, "AutoRejectChannel", "auto-reject-channel", "Rejects every call");
  }

  send(): Promise<ChannelOutcome> {
    return Promise.resolve(ChannelOutcome.decided({ approved: false }));
  }
}
