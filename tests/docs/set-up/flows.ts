export class OutcomeDto {
  @Text() text!: string;
}
export class BriefDto {
  @Text() text!: string;
}
export class DraftDto {
  @Text() text!: string;
}
export class ApprovedDto {
  @Text() text!: string;
}
export class ChangesDto {
  @Text() text!: string;
}
export class LegalOpinionDto {
  @Text() text!: string;
}
export class EstimateDto {
  @Text() text!: string;
}
export class AnswerDto {
  @Text() text!: string;
}
export class FlightDto {
  @Text() text!: string;
}
export class HotelDto {
  @Text() text!: string;
}

@WorkflowStart({ name: "order-workflow-start", input: OrderDto })
export class OrderStart {}

@WorkflowFinish({ name: "order-workflow-finish", output: OutcomeDto })
export class OrderFinish {}

@Action({ name: "reject-action", output: OutcomeDto })
export class RejectAction extends Step {}

@Action({ name: "charge-action", input: { quote: QuoteDto }, output: OutcomeDto })
export class ChargeAction extends Step {}

@Action({ name: "hold-action", output: OutcomeDto })
export class HoldAction extends Step {}

@Router({
  name: "review-router",
  model,
  prompt,
  routes: [
    { target: ChargeAction, prompt },
    { target: HoldAction, prompt },
  ],
})
export class ReviewRouter {}

@Workflow({
  name: "paths-workflow",
  version: "1",
  providers: [CatalogService],
  // block: start(OrderStart)
})
export class Paths {}

@WorkflowStart({ name: "brief-workflow-start", input: BriefDto })
export class BriefStart {}

@WorkflowFinish({ name: "published-workflow-finish", output: DraftDto })
export class Published {}

@WorkflowFinish({ name: "gave-up-workflow-finish", output: DraftDto })
export class GaveUp {}

@Agent({ name: "writer-agent", model, prompt, input: { brief: BriefDto }, output: DraftDto })
export class WriterAgent {}

@Agent({
  name: "reviewer-agent",
  model,
  prompt,
  input: { draft: DraftDto },
  output: oneOf(ApprovedDto, ChangesDto),
})
export class ReviewerAgent {}

@Agent({
  name: "editor-agent",
  model,
  prompt,
  input: { draft: DraftDto, changes: ChangesDto },
  output: DraftDto,
  maxVisits: 2,
})
export class EditorAgent {}

@Workflow({
  name: "loops-workflow",
  version: "1",
  flow: [
    // block: start(BriefStart)
  ],
})
export class Loops {}

@Agent({ name: "legal-agent", model, prompt, output: LegalOpinionDto })
export class LegalAgent {}

@Agent({ name: "finance-agent", model, prompt, output: EstimateDto })
export class FinanceAgent {}

@WorkflowFinish({ name: "unavailable-workflow-finish", output: StepFailureDto })
export class Unavailable {}

@WorkflowFinish({ name: "done-workflow-finish", output: BriefDto })
export class Done {}

@Workflow({
  name: "launches-workflow",
  version: "1",
  flow: [
    start(BriefStart)
      .returns(BriefDto)
      // block: .onJoinError(
      .toFinish(Done),
  ],
})
export class Launches {}

@Agent({ name: "fast-agent", model, prompt, output: AnswerDto })
export class FastAgent {}

@Agent({ name: "careful-agent", model, prompt, output: AnswerDto })
export class CarefulAgent {}

@Agent({ name: "cheap-agent", model, prompt, output: AnswerDto })
export class CheapAgent {}

const criteria = [
  { agent: FastAgent, prompt },
  { agent: CarefulAgent, prompt },
  { agent: CheapAgent, prompt },
];

@Arbiter({ name: "cites-sources-arbiter", model, prompt, criteria })
export class CitesSources {}

@Arbiter({ name: "is-thorough-arbiter", model, prompt, criteria })
export class IsThorough {}

@Workflow({
  name: "quorums-workflow",
  version: "1",
  flow: [
    start(BriefStart)
      .returns(BriefDto)
      // block: .joinQuorum(
      .toFinish(Done),
  ],
})
export class Quorums {}

@WorkflowStart({ name: "task-workflow-start", input: WorkflowStartTextDto })
export class TaskStart {}

@WorkflowFinish({ name: "answer-workflow-finish", output: WorkflowFinishTextDto })
export class AnswerFinish {}

@Agent({ name: "planner-agent", model, prompt })
export class PlannerAgent {}

@Agent({ name: "costs-agent", model, prompt })
export class CostsAgent {}

@Agent({ name: "risks-agent", model, prompt })
export class RisksAgent {}

@Agent({ name: "summary-agent", model, prompt })
export class SummaryAgent {}

@Agent({ name: "fallback-agent", model, prompt })
export class FallbackAgent {}

@Router({
  name: "main-router",
  model,
  prompt,
  routes: [
    { target: parallel(CostsAgent, RisksAgent), prompt },
    { target: FallbackAgent, prompt },
  ],
})
export class MainRouter {}

@Workflow({
  name: "transitions-workflow",
  version: "1",
  // block: chain(TaskStart
})
export class Transitions {}

@Action({ name: "cancel-flight-action", input: { flight: FlightDto } })
export class CancelFlightAction extends Step {}

@Action({ name: "cancel-hotel-action", input: { hotel: HotelDto } })
export class CancelHotelAction extends Step {}

@Action({ name: "flight-action", output: FlightDto, compensate: CancelFlightAction })
export class FlightAction extends Step {}

@Action({ name: "hotel-action", output: HotelDto, compensate: CancelHotelAction })
export class HotelAction extends Step {}

@Action({ name: "pay-action" })
export class PayAction extends Step {}

@WorkflowFinish({ name: "sorry-workflow-finish", output: StepFailureDto })
export class Sorry {}

@Workflow({
  name: "undo-workflow",
  version: "1",
  flow: [
    start(BriefStart)
      .returns(BriefDto)
      // block: .toAction(FlightAction)
      .toFinish(Done),
  ],
})
export class Undo {}

@Agent({ name: "approver-agent", model, prompt, input: { draft: DraftDto }, output: ApprovedDto })
export class ApproverAgent {}

@Agent({ name: "polish-agent", model, prompt, input: { draft: DraftDto }, output: DraftDto })
export class PolishAgent {}

@Action({ name: "publish-action", input: { draft: DraftDto, approval: ApprovedDto } })
export class PublishAction extends Step {}

@Workflow({
  name: "outdated-workflow",
  version: "1",
  flow: [
    start(BriefStart)
      .returns(BriefDto)
      .toAgent(WriterAgent)
      .returns(DraftDto)
      // block: .toAgent(ApproverAgent)
      .toFinish(Published),
  ],
})
export class Outdated {}
