import { Injectable } from "agboss";
import type { ReceiptDto } from "../dtos/application.dto.js";

/** Stands in for the employers' API. It keeps the bookings in memory, and contacts no one. */
@Injectable()
export class EmployerService {
  private readonly bookings = new Map<string, { postingId: string; letter?: string }>();

  /** The same key gives the same booking, so a step that runs again after a crash books nothing twice. */
  async book(postingId: string, idempotencyKey: string): Promise<string> {
    this.bookings.set(idempotencyKey, { postingId });
    return idempotencyKey;
  }

  async cancel(bookingId: string): Promise<void> {
    this.bookings.delete(bookingId);
  }

  async send(bookingId: string, letter: string): Promise<ReceiptDto> {
    const booking = this.bookings.get(bookingId);
    if (!booking) throw new Error(`There is no booking ${bookingId}.`);
    booking.letter = letter;
    return { bookingId, postingId: booking.postingId };
  }
}
