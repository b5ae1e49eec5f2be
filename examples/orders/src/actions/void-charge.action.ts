import { Action, type ActionHandler, type InputOf } from "agboss";
import { PaymentDto } from "../dtos/order.dto.js";
import { PaymentsService } from "../services/payments.service.js";

/** The undo of the charge. It runs if the order fails, or is cancelled, after the customer has paid. */
@Action({
  name: "void-charge-action",
  description: "Gives the charge back",
  input: { payment: PaymentDto },
  deps: [PaymentsService],
})
export class VoidChargeAction implements ActionHandler<VoidChargeAction> {
  constructor(private readonly paymentsService: PaymentsService) {}

  async execute({ payment }: InputOf<VoidChargeAction>): Promise<void> {
    await this.paymentsService.voidCharge(payment.value.chargeKey);
  }
}
