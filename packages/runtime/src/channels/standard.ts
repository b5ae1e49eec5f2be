import { type Attachment, builtInId, type ChannelPart } from "@agboss/core";
import { type ChannelAsk, type ChannelHandler, ChannelOutcome } from "../authoring/channels.js";
import { attachmentFor } from "../link/attachment.js";

function described(className: string, name: string, description: string): Attachment {
  const id = builtInId(className);
  const part: ChannelPart = { kind: "channel", id, className, name, description, deps: [], ancestors: [] };
  return attachmentFor({ part, hash: "", builtAgainst: {} });
}

/** Prints the call to stderr, and pauses for the thread's owner. */
export class TerminalUserChannel implements ChannelHandler {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described("TerminalUserChannel", "terminal-user-channel", "Asks the user at the terminal");
  }

  send({ agent, value }: ChannelAsk): Promise<ChannelOutcome> {
    process.stderr.write(`${agent} asks for approval: ${value.summary}\n`);
    return Promise.resolve(ChannelOutcome.awaitReply());
  }
}

export class AutoApproveChannel implements ChannelHandler {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described("AutoApproveChannel", "auto-approve-channel", "Approves every call");
  }

  send(): Promise<ChannelOutcome> {
    return Promise.resolve(ChannelOutcome.decided({ approved: true }));
  }
}

export class AutoRejectChannel implements ChannelHandler {
  /** @internal */
  static get "~attachment"(): Attachment {
    return described("AutoRejectChannel", "auto-reject-channel", "Rejects every call");
  }

  send(): Promise<ChannelOutcome> {
    return Promise.resolve(ChannelOutcome.decided({ approved: false }));
  }
}
