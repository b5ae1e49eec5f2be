import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { OrderDto, OrderOutcomeDto, PaymentDto } from "../dtos/order.dto.js";
import { dollars } from "../helpers/money.helper.js";
import { OrdersRepository } from "../services/orders.repository.js";

@Action({
  name: "confirm-action",
  description: "Records that the order is paid",
  input: { order: OrderDto, payment: PaymentDto },
  output: OrderOutcomeDto,
  deps: [OrdersRepository],
})
export class ConfirmAction implements ActionHandler<ConfirmAction> {
  constructor(private readonly ordersRepository: OrdersRepository) {}

  async execute({ order, payment }: InputOf<ConfirmAction>): Promise<OutputOf<ConfirmAction>> {
    const { orderId } = order.value;
    await this.ordersRepository.save(orderId, "paid");
    return { orderId, status: "paid", total: dollars(payment.value.cents) };
  }
}
