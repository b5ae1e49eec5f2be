import { ReplyInterpreter } from "agboss";
import { MODEL } from "../helpers/model.helper.js";

@ReplyInterpreter({
  name: "save-reply-interpreter",
  ...MODEL,
  prompt: "A job seeker was asked whether to save a posting. A reply that sets a condition is unclear.",
})
export class SaveReplyInterpreter {}
