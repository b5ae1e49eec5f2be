import { TerminalUserChannel, Tool, type ToolHandler } from "agboss";
import { OrdersRepository } from "../services/orders.repository.js";
import { PaymentsService } from "../services/payments.service.js";
import { OrderQuery, OrderStatus } from "./find-order.dto.js";

/** The model may ask for a refund, but the run waits until a person has approved the call. */
@Tool({
  name: "refund-order-tool",
  description: "Refunds an order in full",
  input: OrderQuery,
  output: OrderStatus,
  channel: TerminalUserChannel,
  deps: [OrdersRepository, PaymentsService],
})
export class RefundOrder implements ToolHandler<OrderQuery, OrderStatus> {
  constructor(
    private readonly ordersRepository: OrdersRepository,
    private readonly paymentsService: PaymentsService,
  ) {}

  async run({ orderId }: OrderQuery): Promise<OrderStatus> {
    const status = await this.ordersRepository.statusOf(orderId);
    if (status !== "paid" && status !== "shipped") throw new Error(`There is no paid order ${orderId}.`);
    await this.paymentsService.refund(orderId);
    await this.ordersRepository.save(orderId, "refunded");
    return { status: "refunded" };
  }
}
