import { OneOf, Text } from "agboss/dto";

export class OrderQuery {
  @Text({ prompt: "the order's id, such as A-1042" })
  orderId!: string;
}

export class OrderStatus {
  @OneOf({ values: ["held", "paid", "shipped", "refunded"] })
  status!: "held" | "paid" | "shipped" | "refunded";
}
