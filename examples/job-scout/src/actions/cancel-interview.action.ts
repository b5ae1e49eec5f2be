import { Action, type ActionHandler, type InputOf } from "agboss";
import { InterviewDto } from "../dtos/application.dto.js";
import { EmployerService } from "../services/employer.service.js";

/** The undo of the booking. It runs if the letter then cannot be sent. */
@Action({
  name: "cancel-interview-action",
  description: "Cancels the call",
  input: { interview: InterviewDto },
  deps: [EmployerService],
})
export class CancelInterviewAction implements ActionHandler<CancelInterviewAction> {
  constructor(private readonly employerService: EmployerService) {}

  execute({ interview }: InputOf<CancelInterviewAction>): Promise<void> {
    return this.employerService.cancel(interview.value.bookingId);
  }
}
