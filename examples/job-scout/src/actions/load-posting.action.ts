import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { ApplicantDto } from "../dtos/application.dto.js";
import { PostingDto } from "../dtos/posting.dto.js";
import { PostingsRepository } from "../services/postings.repository.js";

@Action({
  name: "load-posting-action",
  description: "Reads the posting that is applied for",
  input: { applicant: ApplicantDto },
  output: PostingDto,
  deps: [PostingsRepository],
})
export class LoadPostingAction implements ActionHandler<LoadPostingAction> {
  constructor(private readonly postingsRepository: PostingsRepository) {}

  execute({ applicant }: InputOf<LoadPostingAction>): Promise<OutputOf<LoadPostingAction>> {
    return this.postingsRepository.read(applicant.value.postingId);
  }
}
