import { DecidedBy, type InputOf, type Route, Router, type RouterHandler } from "agboss";
import { BookInterviewAction } from "../actions/book-interview.action.js";
import { ConsentDto } from "../dtos/application.dto.js";
import { DraftWorkflowFinish } from "../workflow-finishes/draft.workflow-finish.js";

@Router({
  name: "consent-router",
  description: "Goes on only if the applicant agrees",
  decidedBy: DecidedBy.Code,
  input: { consent: ConsentDto },
  routes: [BookInterviewAction, DraftWorkflowFinish],
})
export class ConsentRouter implements RouterHandler<ConsentRouter> {
  route({ consent }: InputOf<ConsentRouter>): Route<ConsentRouter> {
    return consent.value.send ? BookInterviewAction : DraftWorkflowFinish;
  }
}
