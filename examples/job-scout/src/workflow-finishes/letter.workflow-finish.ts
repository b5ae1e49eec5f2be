import { type FinishHandler, type InputOf, listOf, type OutputOf, WorkflowFinish } from "agboss";
import { LetterDto } from "../dtos/application.dto.js";

@WorkflowFinish({
  name: "letter-workflow-finish",
  description: "The letter that won",
  input: { letters: listOf(LetterDto) },
  output: LetterDto,
})
export class LetterWorkflowFinish implements FinishHandler<LetterWorkflowFinish> {
  finish({ letters }: InputOf<LetterWorkflowFinish>): OutputOf<LetterWorkflowFinish> {
    return letters.value[0];
  }
}
