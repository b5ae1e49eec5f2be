import { DecidedBy, Judge, type JudgeHandler, type JudgeInput, JudgeVerdict } from "agboss";
import { PlainTextDto } from "agboss/dto";
import { PostingsRepository } from "../services/postings.repository.js";

/** Sends back an answer that cites a posting that does not exist. */
@Judge({
  name: "citations-judge",
  decidedBy: DecidedBy.Code,
  reply: PlainTextDto,
  deps: [PostingsRepository],
})
export class CitationsJudge implements JudgeHandler<PlainTextDto> {
  constructor(private readonly postingsRepository: PostingsRepository) {}

  async judge({ reply }: JudgeInput<PlainTextDto>): Promise<JudgeVerdict> {
    const known = await this.postingsRepository.ids();
    const cited = [...reply.text.matchAll(/\[([\w-]+)\.md\]/g)].map(([, id]) => id);
    const unknown = cited.filter((id) => !known.includes(id));
    return unknown.length === 0
      ? JudgeVerdict.passed({ metrics: { citations: cited.length } })
      : JudgeVerdict.failed({ reason: `There is no posting ${unknown.join(" or ")}.` });
  }
}
