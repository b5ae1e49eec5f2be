import { Arbiter, DecidedBy, OnAnswer } from "agboss";
import { PlainWriterAgent } from "../agents/plain-writer.agent.js";
import { WarmWriterAgent } from "../agents/warm-writer.agent.js";
import type { LetterDto } from "../dtos/application.dto.js";

const MAX_LETTER_LENGTH = 1500;

@Arbiter({ name: "length-arbiter", decidedBy: DecidedBy.Code })
export class LengthArbiter {
  @OnAnswer(PlainWriterAgent)
  @OnAnswer(WarmWriterAgent)
  fits({ letter }: LetterDto): boolean {
    return letter.length <= MAX_LETTER_LENGTH;
  }
}
