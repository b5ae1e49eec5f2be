import { Application } from "agboss";
import { RefundsWorkflow } from "./refunds.workflow.js";
import { ScriptedModelProvider } from "./scripted.model-provider.js";

@Application({
  name: "refunds",
  version: "1.0.0",
  workflows: [RefundsWorkflow],
  providers: [ScriptedModelProvider],
})
export class RefundsApplication {}
