import { provide, route, start, toAction, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { ChargeAction } from "./actions/charge.action.js";
import { ConfirmAction } from "./actions/confirm.action.js";
import { HoldAction } from "./actions/hold.action.js";
import { PriceAction } from "./actions/price.action.js";
import { RejectAction } from "./actions/reject.action.js";
import { PolicyAgent } from "./agents/policy.agent.js";
import { SupportAgent } from "./agents/support.agent.js";
import { OrderDto, OrderOutcomeDto, PaymentDto, QuoteDto } from "./dtos/order.dto.js";
import { QuestionRouter } from "./routers/question.router.js";
import { REVIEW_ABOVE_CENTS, ReviewRouter } from "./routers/review.router.js";
import { CatalogService, UnknownProductError } from "./services/catalog.service.js";
import { MemoryOrdersRepository } from "./services/orders.repository.js";
import { PaymentsService } from "./services/payments.service.js";
import { AnswerWorkflowFinish } from "./workflow-finishes/answer.workflow-finish.js";
import { OrderWorkflowFinish } from "./workflow-finishes/order.workflow-finish.js";
import { OrderWorkflowStart } from "./workflow-starts/order.workflow-start.js";
import { QuestionWorkflowStart } from "./workflow-starts/question.workflow-start.js";

@Workflow({
  name: "orders-workflow",
  version: "1.0.0",
  flow: [
    start(OrderWorkflowStart)
      .returns(OrderDto)
      .toAction(PriceAction)
      .onError(
        UnknownProductError,
        toAction(RejectAction).returns(OrderOutcomeDto).toFinish(OrderWorkflowFinish),
      )
      .returns(QuoteDto)
      .toRouter(ReviewRouter)
      .chooseOne(
        route(ChargeAction)
          .returns(PaymentDto)
          .toAction(ConfirmAction)
          .returns(OrderOutcomeDto)
          .toFinish(OrderWorkflowFinish),
        route(HoldAction).returns(OrderOutcomeDto).toFinish(OrderWorkflowFinish),
      ),

    start(QuestionWorkflowStart)
      .returns(WorkflowStartTextDto)
      .toRouter(QuestionRouter)
      .chooseOne(
        route(SupportAgent).toFinish(AnswerWorkflowFinish),
        route(PolicyAgent).toFinish(AnswerWorkflowFinish),
      ),
  ],
  defaults: { models: { temperature: 0 }, router: { model: "moonshotai/kimi-k2.6" } },
  providers: [CatalogService, PaymentsService, MemoryOrdersRepository, provide(REVIEW_ABOVE_CENTS, 50_000)],
})
export class OrdersWorkflow {}
