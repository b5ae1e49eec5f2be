import { Router } from "agboss";
import { CoachAgent } from "../agents/coach.agent.js";
import { ScoutAgent } from "../agents/scout.agent.js";
import { TopicGuardrail } from "../guardrails/topic.input-guardrail.js";

@Router({
  name: "main-router",
  description: "Hands a message to the agent that can answer it",
  prompt: "You sort the messages of someone who is looking for a job.",
  routes: [
    { target: ScoutAgent, prompt: "They want to find, read or save postings." },
    { target: CoachAgent, prompt: "They want advice on skills, pay or interviews." },
  ],
  guardrails: [TopicGuardrail],
})
export class MainRouter {}
