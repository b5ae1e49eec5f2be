@Action({ name: "charge-action", input: { order: OrderDto }, output: PaymentDto })
export class ChargeAction {
  declare payments: { charge(order: OrderDto, options: { idempotencyKey: string }): Promise<PaymentDto> };

  // block: InputOf<ChargeAction>
}
