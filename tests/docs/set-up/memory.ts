export abstract class Notes {
  abstract search(tenantId: string, threadId: string, input: unknown): Promise<string[]>;
  abstract upsert(tenantId: string, threadId: string, key: string, turn: unknown): Promise<void>;
}
