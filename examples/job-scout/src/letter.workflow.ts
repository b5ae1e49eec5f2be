import { listOf, start, Workflow } from "agboss";
import { seconds } from "agboss/units";
import { PlainWriterAgent } from "./agents/plain-writer.agent.js";
import { WarmWriterAgent } from "./agents/warm-writer.agent.js";
import { LengthArbiter } from "./arbiters/length.arbiter.js";
import { ApplicantDto, LetterDto } from "./dtos/application.dto.js";
import { PostingDto } from "./dtos/posting.dto.js";
import { LetterWorkflowFinish } from "./workflow-finishes/letter.workflow-finish.js";
import { LetterWorkflowStart } from "./workflow-starts/letter.workflow-start.js";

/** Two writers work side by side. The first letter that the arbiter accepts wins, and the other is aborted. */
@Workflow({
  name: "letter-workflow",
  version: "1.0.0",
  flow: [
    start(LetterWorkflowStart)
      .returns(ApplicantDto)
      .returns(PostingDto)
      .toParallelAgents(PlainWriterAgent, WarmWriterAgent)
      .acceptedBy(LengthArbiter)
      .joinQuorum({ min: 1, deadline: seconds(120) })
      .returns(listOf(LetterDto))
      .toFinish(LetterWorkflowFinish),
  ],
})
export class LetterWorkflow {}
