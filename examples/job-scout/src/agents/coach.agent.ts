import { Agent, RagMode } from "agboss";
import { HonestyGuardrail } from "../guardrails/honesty.output-guardrail.js";
import { MODEL } from "../helpers/model.helper.js";
import { RecentTurnsStrategy } from "../memory/recent-turns.strategy.js";
import { PostingsRag } from "../rag/postings.rag.js";

@Agent({
  name: "coach-agent",
  description: "Advises on skills, pay and interviews",
  ...MODEL,
  prompt: "You coach a job seeker. Base your advice on what the postings ask for and offer.",
  rag: [{ use: PostingsRag, mode: RagMode.Context }],
  guardrails: [HonestyGuardrail],
  memoryStrategy: RecentTurnsStrategy,
})
export class CoachAgent {}
