export declare const bank: { refund(refund: RefundDto): Promise<ReceiptDto> };
export declare const mail: { send(message: object): Promise<void> };

@WorkflowStart({ name: "refund-workflow-start", input: RefundDto })
export class RefundStart {}

@WorkflowFinish({ name: "consent-workflow-finish", output: ConsentDto })
export class ConsentFinish {}
