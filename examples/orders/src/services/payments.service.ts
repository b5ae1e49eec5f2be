import { Injectable } from "agboss";

/** Stands in for a payment provider. Like a real one, it takes each idempotency key once. */
@Injectable()
export class PaymentsService {
  private readonly charges = new Map<string, number>();

  charge(cents: number, idempotencyKey: string): Promise<number> {
    if (!this.charges.has(idempotencyKey)) this.charges.set(idempotencyKey, cents);
    return Promise.resolve(this.charges.get(idempotencyKey) ?? cents);
  }
}
