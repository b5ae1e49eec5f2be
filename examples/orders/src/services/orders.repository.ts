import { Injectable } from "agboss";
import type { OrderStatus } from "../tools/find-order.dto.js";

/** A contract: components depend on it, and the workflow's `providers` choose the implementation. */
export abstract class OrdersRepository {
  abstract save(orderId: string, status: OrderStatus["status"]): Promise<void>;
  abstract statusOf(orderId: string): Promise<OrderStatus["status"] | undefined>;
}

/** Stands in for a database, with one made-up order in it. */
@Injectable()
export class MemoryOrdersRepository extends OrdersRepository {
  private readonly statuses = new Map<string, OrderStatus["status"]>([["A-1042", "shipped"]]);

  override save(orderId: string, status: OrderStatus["status"]): Promise<void> {
    this.statuses.set(orderId, status);
    return Promise.resolve();
  }

  override statusOf(orderId: string): Promise<OrderStatus["status"] | undefined> {
    return Promise.resolve(this.statuses.get(orderId));
  }
}
