export const model = "some/model";
export const prompt = "Help.";

export const app = await createApp(ShopApplication);
export declare const order: OrderDto;
export declare const thread: string;
export declare const owner: string;
export declare const pauseId: string;
export declare const executionId: string;
export declare const authenticate: (request: Request) => Principal | undefined;
export declare function confirm(question: unknown): Promise<boolean>;

/** An action's base class, where only its declaration matters. Nothing here is ever run. */
export abstract class Step {
  execute(): never {
    throw new Error("Not to be run.");
  }
}

export declare class FakeOrders extends MemoryOrdersRepository {}

@WorkflowStart({ name: "chat-workflow-start", input: WorkflowStartTextDto })
export class ChatStart {}

@WorkflowFinish({ name: "chat-workflow-finish", output: WorkflowFinishTextDto })
export class ChatFinish {}
