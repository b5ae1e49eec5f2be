import { Injectable } from "agboss";

/** Stands in for a payment provider. Like a real one, it takes each idempotency key once. */
@Injectable()
export class PaymentsService {
  private readonly charges = new Map<string, number>();
  private readonly refundedOrders = new Set<string>();

  charge(cents: number, idempotencyKey: string): Promise<number> {
    if (!this.charges.has(idempotencyKey)) this.charges.set(idempotencyKey, cents);
    return Promise.resolve(this.charges.get(idempotencyKey) ?? cents);
  }

  voidCharge(idempotencyKey: string): Promise<void> {
    this.charges.delete(idempotencyKey);
    return Promise.resolve();
  }

  /** An order is refunded once, however often this is called. */
  refund(orderId: string): Promise<void> {
    this.refundedOrders.add(orderId);
    return Promise.resolve();
  }
}
