import { InputGuardrail } from "agboss";

@InputGuardrail({
  name: "topic-guardrail",
  prompt: "Is the text plainly about something other than work? A short follow-up, such as a choice, is not.",
  threshold: 0.7,
  refusal: "I can only help with a job search.",
})
export class TopicGuardrail {}
