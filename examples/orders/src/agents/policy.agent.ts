import { Agent } from "agboss";

@Agent({
  name: "policy-agent",
  description: "Answers questions about the shop",
  prompt:
    "You answer for a kitchenware shop. Shipping is free, and returns are taken for {{returnDays}} days.",
  promptVariables: { returnDays: 30 },
  model: "moonshotai/kimi-k2.6",
})
export class PolicyAgent {}
