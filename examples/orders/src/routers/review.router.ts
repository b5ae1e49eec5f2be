import { DecidedBy, InjectionToken, type InputOf, type Route, Router, type RouterHandler } from "agboss";
import { ChargeAction } from "../actions/charge.action.js";
import { HoldAction } from "../actions/hold.action.js";
import { QuoteDto } from "../dtos/order.dto.js";

export const REVIEW_ABOVE_CENTS = new InjectionToken<number>("REVIEW_ABOVE_CENTS");

@Router({
  name: "review-router",
  description: "Sends large orders to review",
  decidedBy: DecidedBy.Code,
  input: { quote: QuoteDto },
  routes: [{ target: ChargeAction }, { target: HoldAction }],
  deps: [REVIEW_ABOVE_CENTS],
})
export class ReviewRouter implements RouterHandler<ReviewRouter> {
  constructor(private readonly reviewAboveCents: number) {}

  route({ quote }: InputOf<ReviewRouter>): Route<ReviewRouter> {
    return quote.value.totalCents > this.reviewAboveCents ? HoldAction : ChargeAction;
  }
}
