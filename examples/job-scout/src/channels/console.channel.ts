import { Channel, type ChannelAsk, ChannelOutcome } from "agboss";
import { ShortlistOwner } from "./shortlist-owner.role.js";

@Channel({ name: "console-channel" })
export class ConsoleChannel extends ShortlistOwner {
  override send({ value }: ChannelAsk<ShortlistOwner>): ChannelOutcome<ShortlistOwner> {
    console.error(`The scout would like to add ${value.arguments.postingId} to your shortlist.`);
    return ChannelOutcome.awaitReply();
  }
}
