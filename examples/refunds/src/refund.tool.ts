import { TerminalUserChannel, Tool, type ToolHandler } from "agboss";
import { Text } from "agboss/dto";

export class RefundDto {
  @Text({ pattern: /^[A-Z]-\d+$/, example: "A-1042" })
  orderId!: string;
}

export class ReceiptDto {
  @Text()
  receipt!: string;
}

/** Its channel makes each call wait for the caller's approval. No money moves. */
@Tool({
  name: "refund-tool",
  description: "Refunds an order in full",
  input: RefundDto,
  output: ReceiptDto,
  channel: TerminalUserChannel,
})
export class RefundTool implements ToolHandler<RefundDto, ReceiptDto> {
  run({ orderId }: RefundDto): ReceiptDto {
    return { receipt: `R-${orderId}` };
  }
}
