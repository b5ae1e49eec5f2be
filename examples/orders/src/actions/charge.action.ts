import { Action, type ActionHandler, ExecutionContext, type InputOf, type OutputOf } from "agboss";
import { OrderDto, OrderOutcomeDto, QuoteDto } from "../dtos/order.dto.js";
import { dollars } from "../helpers/money.helper.js";
import { OrdersRepository } from "../services/orders.repository.js";
import { PaymentsService } from "../services/payments.service.js";

@Action({
  name: "charge-action",
  description: "Charges the customer",
  input: { order: OrderDto, quote: QuoteDto },
  output: OrderOutcomeDto,
  deps: [ExecutionContext, PaymentsService, OrdersRepository],
})
export class ChargeAction implements ActionHandler<ChargeAction> {
  constructor(
    private readonly executionContext: ExecutionContext,
    private readonly paymentsService: PaymentsService,
    private readonly ordersRepository: OrdersRepository,
  ) {}

  async execute({ order, quote }: InputOf<ChargeAction>): Promise<OutputOf<ChargeAction>> {
    const { orderId } = order.value;
    const charged = await this.paymentsService.charge(
      quote.value.totalCents,
      this.executionContext.step.idempotencyKey,
    );
    await this.ordersRepository.save(orderId, "paid");
    return { orderId, status: "paid", total: dollars(charged) };
  }
}
