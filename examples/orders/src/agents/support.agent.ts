import { Agent } from "agboss";
import { FindOrder } from "../tools/find-order.tool.js";
import { RefundOrder } from "../tools/refund-order.tool.js";

@Agent({
  name: "support-agent",
  description: "Answers questions about orders",
  promptUrls: ["./support.prompt.md"],
  model: "moonshotai/kimi-k2.6",
  tools: [FindOrder, RefundOrder],
})
export class SupportAgent {}
