import { Router } from "agboss";
import { PolicyAgent } from "../agents/policy.agent.js";
import { SupportAgent } from "../agents/support.agent.js";

@Router({
  name: "question-router",
  description: "Hands a question to the agent that can answer it",
  prompt: "You sort the questions that a kitchenware shop gets from its customers.",
  routes: [
    { target: SupportAgent, prompt: "The question is about one particular order." },
    { target: PolicyAgent, prompt: "The question is about shipping, returns or the shop in general." },
  ],
})
export class QuestionRouter {}
