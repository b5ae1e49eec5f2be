import { ChannelOf, ChannelRole, PauseAnswerer } from "agboss";
import { PostingIdDto } from "../dtos/posting.dto.js";
import { SaveReplyInterpreter } from "./save.reply-interpreter.js";

/** Who approves a write to the shortlist. The application chooses the channel that reaches them. */
@ChannelRole({
  name: "shortlist-owner",
  approves: PostingIdDto,
  answeredBy: PauseAnswerer.ThreadOwner,
  replyInterpreter: SaveReplyInterpreter,
})
export abstract class ShortlistOwner extends ChannelOf<ShortlistOwner> {}
