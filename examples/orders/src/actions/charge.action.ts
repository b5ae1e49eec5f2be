import { Action, type ActionHandler, ExecutionContext, type InputOf, type OutputOf } from "agboss";
import { PaymentDto, QuoteDto } from "../dtos/order.dto.js";
import { PaymentsService } from "../services/payments.service.js";
import { VoidChargeAction } from "./void-charge.action.js";

@Action({
  name: "charge-action",
  description: "Charges the customer",
  input: { quote: QuoteDto },
  output: PaymentDto,
  compensateWith: VoidChargeAction,
  deps: [ExecutionContext, PaymentsService],
})
export class ChargeAction implements ActionHandler<ChargeAction> {
  constructor(
    private readonly executionContext: ExecutionContext,
    private readonly paymentsService: PaymentsService,
  ) {}

  async execute({ quote }: InputOf<ChargeAction>): Promise<OutputOf<ChargeAction>> {
    const { idempotencyKey } = this.executionContext.step;
    const cents = await this.paymentsService.charge(quote.value.totalCents, idempotencyKey);
    return { chargeKey: idempotencyKey, cents };
  }
}
