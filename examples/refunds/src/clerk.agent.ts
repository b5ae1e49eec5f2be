import { Agent } from "agboss";
import { RefundTool } from "./refund.tool.js";

@Agent({
  name: "clerk-agent",
  description: "Refunds the order that a customer names",
  promptUrls: ["./clerk.prompt.md"],
  model: "scripted",
  tools: [RefundTool],
})
export class ClerkAgent {}
