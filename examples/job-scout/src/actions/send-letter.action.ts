import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { InterviewDto, LetterDto, ReceiptDto } from "../dtos/application.dto.js";
import { EmployerService } from "../services/employer.service.js";

@Action({
  name: "send-letter-action",
  description: "Sends the letter ahead of the call",
  input: { interview: InterviewDto, letter: LetterDto },
  output: ReceiptDto,
  deps: [EmployerService],
})
export class SendLetterAction implements ActionHandler<SendLetterAction> {
  constructor(private readonly employerService: EmployerService) {}

  execute({ interview, letter }: InputOf<SendLetterAction>): Promise<OutputOf<SendLetterAction>> {
    return this.employerService.send(interview.value.bookingId, letter.value.letter);
  }
}
