import { GuardrailBlockedError, route, start, toFinish, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { BookInterviewAction } from "./actions/book-interview.action.js";
import { LoadPostingAction } from "./actions/load-posting.action.js";
import { SendLetterAction } from "./actions/send-letter.action.js";
import { CoachAgent } from "./agents/coach.agent.js";
import { ScoutAgent } from "./agents/scout.agent.js";
import { ApplicantDto, ConsentDto, InterviewDto, LetterDto, ReceiptDto } from "./dtos/application.dto.js";
import { PostingDto } from "./dtos/posting.dto.js";
import { MODEL } from "./helpers/model.helper.js";
import { LetterWorkflow } from "./letter.workflow.js";
import { ShortlistServer } from "./mcp/shortlist.server.js";
import { ConsentPause } from "./pauses/consent.pause.js";
import { ConsentRouter } from "./routers/consent.router.js";
import { MainRouter } from "./routers/main.router.js";
import { EmployerService } from "./services/employer.service.js";
import { PostingsRepository } from "./services/postings.repository.js";
import { ChatWorkflowFinish } from "./workflow-finishes/chat.workflow-finish.js";
import { DraftWorkflowFinish } from "./workflow-finishes/draft.workflow-finish.js";
import { RefusalWorkflowFinish } from "./workflow-finishes/refusal.workflow-finish.js";
import { SentWorkflowFinish } from "./workflow-finishes/sent.workflow-finish.js";
import { ApplyWorkflowStart } from "./workflow-starts/apply.workflow-start.js";
import { ChatWorkflowStart } from "./workflow-starts/chat.workflow-start.js";

@Workflow({
  name: "job-scout-workflow",
  version: "1.0.0",
  flow: [
    start(ChatWorkflowStart)
      .returns(WorkflowStartTextDto)
      .toRouter(MainRouter)
      .onError(GuardrailBlockedError, toFinish(RefusalWorkflowFinish))
      .chooseOne(
        route(ScoutAgent).toFinish(ChatWorkflowFinish),
        route(CoachAgent)
          .onError(GuardrailBlockedError, toFinish(RefusalWorkflowFinish))
          .toFinish(ChatWorkflowFinish),
      ),

    start(ApplyWorkflowStart)
      .returns(ApplicantDto)
      .toAction(LoadPostingAction)
      .returns(PostingDto)
      .toWorkflow(LetterWorkflow)
      .returns(LetterDto)
      .toPause(ConsentPause)
      .returns(ConsentDto)
      .toRouter(ConsentRouter)
      .chooseOne(
        route(BookInterviewAction)
          .returns(InterviewDto)
          .toAction(SendLetterAction)
          .returns(ReceiptDto)
          .toFinish(SentWorkflowFinish),
        route(DraftWorkflowFinish),
      ),
  ],
  defaults: { router: MODEL, guardrail: MODEL },
  mcp: [ShortlistServer],
  providers: [PostingsRepository, EmployerService],
})
export class JobScoutWorkflow {}
