import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { OrderDto, OrderOutcomeDto, QuoteDto } from "../dtos/order.dto.js";
import { dollars } from "../helpers/money.helper.js";
import { OrdersRepository } from "../services/orders.repository.js";

@Action({
  name: "hold-action",
  description: "Holds a large order for review",
  input: { order: OrderDto, quote: QuoteDto },
  output: OrderOutcomeDto,
  deps: [OrdersRepository],
})
export class HoldAction implements ActionHandler<HoldAction> {
  constructor(private readonly ordersRepository: OrdersRepository) {}

  async execute({ order, quote }: InputOf<HoldAction>): Promise<OutputOf<HoldAction>> {
    const { orderId } = order.value;
    await this.ordersRepository.save(orderId, "held");
    return {
      orderId,
      status: "held",
      total: dollars(quote.value.totalCents),
      reason: "Large orders are reviewed.",
    };
  }
}
