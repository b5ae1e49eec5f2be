import { Email, Integer, ListOf, MoneyDto, Nested, OneOf, Text } from "agboss/dto";

export class OrderLine {
  @Text({ minLength: 1 })
  sku!: string;

  @Integer({ min: 1, max: 999, default: 1 })
  quantity!: number;
}

export class OrderDto {
  @Text({ pattern: /^[A-Z]-\d+$/, example: "A-1042" })
  orderId!: string;

  @Email()
  email!: string;

  @ListOf(OrderLine, { minItems: 1, maxItems: 500 })
  lines!: OrderLine[];
}

export class QuoteDto {
  @Integer({ min: 0 })
  totalCents!: number;
}

export class PaymentDto {
  @Text()
  chargeKey!: string;

  @Integer({ min: 0 })
  cents!: number;
}

export class OrderOutcomeDto {
  @Text()
  orderId!: string;

  @OneOf({ values: ["paid", "held", "rejected"] })
  status!: "paid" | "held" | "rejected";

  @Nested(MoneyDto, { optional: true })
  total?: MoneyDto;

  @Text({ optional: true })
  reason?: string;
}
