export class ShopEnvironment {
  readonly billingUrl!: string;
  readonly billingKey!: Secret;
}

export class InvoiceDto {
  @Text() id!: string;
}

export declare const billing: BillingAgent;
export declare const orderId: string;
