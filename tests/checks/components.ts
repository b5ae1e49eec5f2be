import {
  DecidedBy,
  InputGuardrail,
  Judge,
  type JudgeInput,
  JudgeVerdict,
  OutputGuardrail,
  WorkflowFinish,
  WorkflowStart,
} from "agboss";
import { PlainTextDto, WorkflowFinishTextDto, WorkflowStartTextDto } from "agboss/dto";

@WorkflowStart({ name: "ask-workflow-start", input: WorkflowStartTextDto })
export class Ask {}

@WorkflowFinish({ name: "done-workflow-finish", output: WorkflowFinishTextDto })
export class Done {}

@Judge({ name: "calm-judge", decidedBy: DecidedBy.Code, reply: PlainTextDto })
export class CalmJudge {
  judge({ reply }: JudgeInput<PlainTextDto>) {
    return reply.text.endsWith("!")
      ? JudgeVerdict.failed({ reason: "Do not shout." })
      : JudgeVerdict.passed();
  }
}

@InputGuardrail({
  name: "topic-guardrail",
  model: "topic",
  prompt: "Is it off topic?",
  threshold: 0.7,
  refusal: "Orders only.",
})
export class TopicGuardrail {}

@OutputGuardrail({
  name: "leak-guardrail",
  model: "leak",
  prompt: "Does it leak?",
  threshold: 0.5,
  refusal: "I cannot say.",
})
export class LeakGuardrail {}

export const failure = (run: Promise<unknown>) =>
  run.then(
    () => Promise.reject(new Error("The run did not fail.")),
    (error) => error,
  );
