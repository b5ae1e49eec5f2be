import { type FinishHandler, type InputOf, type OutputOf, WorkflowFinish } from "agboss";
import { StepFailureDto, WorkflowFinishTextDto } from "agboss/dto";

@WorkflowFinish({
  name: "refusal-workflow-finish",
  description: "A guardrail's refusal, as the answer",
  input: { failure: StepFailureDto },
  output: WorkflowFinishTextDto,
})
export class RefusalWorkflowFinish implements FinishHandler<RefusalWorkflowFinish> {
  finish({ failure }: InputOf<RefusalWorkflowFinish>): OutputOf<RefusalWorkflowFinish> {
    return { text: failure.value.message };
  }
}
