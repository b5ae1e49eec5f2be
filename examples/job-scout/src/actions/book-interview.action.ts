import { Action, type ActionHandler, ExecutionContext, type InputOf, type OutputOf } from "agboss";
import { InterviewDto } from "../dtos/application.dto.js";
import { PostingDto } from "../dtos/posting.dto.js";
import { EmployerService } from "../services/employer.service.js";
import { CancelInterviewAction } from "./cancel-interview.action.js";

@Action({
  name: "book-interview-action",
  description: "Books a first call with the employer",
  input: { posting: PostingDto },
  output: InterviewDto,
  compensate: CancelInterviewAction,
  deps: [ExecutionContext, EmployerService],
})
export class BookInterviewAction implements ActionHandler<BookInterviewAction> {
  constructor(
    private readonly executionContext: ExecutionContext,
    private readonly employerService: EmployerService,
  ) {}

  async execute({ posting }: InputOf<BookInterviewAction>): Promise<OutputOf<BookInterviewAction>> {
    const { idempotencyKey } = this.executionContext.step;
    return { bookingId: await this.employerService.book(posting.value.postingId, idempotencyKey) };
  }
}
