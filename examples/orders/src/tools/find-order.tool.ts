import { Tool, type ToolHandler } from "agboss";
import { OrdersRepository } from "../services/orders.repository.js";
import { OrderQuery, OrderStatus } from "./find-order.dto.js";

@Tool({
  name: "find-order-tool",
  description: "Finds an order's status by its id",
  input: OrderQuery,
  output: OrderStatus,
  deps: [OrdersRepository],
})
export class FindOrder implements ToolHandler<OrderQuery, OrderStatus> {
  constructor(private readonly ordersRepository: OrdersRepository) {}

  async run({ orderId }: OrderQuery): Promise<OrderStatus> {
    const status = await this.ordersRepository.statusOf(orderId);
    if (!status) throw new Error(`There is no order ${orderId}.`);
    return { status };
  }
}
