import { OutputGuardrail } from "agboss";

@OutputGuardrail({
  name: "honesty-guardrail",
  prompt: "Does the text advise someone to mislead an employer?",
  threshold: 0.5,
  refusal: "I have no honest advice on that.",
})
export class HonestyGuardrail {}
