export class OrderDto {
  @Integer() cents!: number;
}

export class PaymentDto {
  @Text() id!: string;
}

export class CarrierBusyError extends Error {}

export declare const payments: {
  charge(cents: number, key: string): Promise<PaymentDto>;
  refund(id: string, key: string): Promise<void>;
};
export declare const carrier: { printLabel(key: string, signal: AbortSignal): Promise<void> };
export declare function topUpCredit(): Promise<void>;

@WorkflowStart({ name: "order-workflow-start", input: OrderDto })
export class OrderStart {}

@WorkflowFinish({ name: "order-workflow-finish", output: OrderDto })
export class OrderFinish {}

@Action({ name: "ship-action" })
export class ShipAction extends Step {}
