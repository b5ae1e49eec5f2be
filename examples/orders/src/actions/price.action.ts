import { Action, type ActionHandler, type InputOf, type OutputOf } from "agboss";
import { OrderDto, QuoteDto } from "../dtos/order.dto.js";
import { CatalogService } from "../services/catalog.service.js";

@Action({
  name: "price-action",
  description: "Adds up the order",
  input: { order: OrderDto },
  output: QuoteDto,
  deps: [CatalogService],
})
export class PriceAction implements ActionHandler<PriceAction> {
  constructor(private readonly catalogService: CatalogService) {}

  execute({ order }: InputOf<PriceAction>): OutputOf<PriceAction> {
    const amounts = order.value.lines.map(({ sku, quantity }) => this.catalogService.priceOf(sku) * quantity);
    return { totalCents: amounts.reduce((sum, amount) => sum + amount, 0) };
  }
}
