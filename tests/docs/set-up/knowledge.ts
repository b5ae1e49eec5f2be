export abstract class WikiService {
  abstract search(
    query: string,
    limit: number,
    signal: AbortSignal,
  ): Promise<{ body: string; url: string }[]>;
}

testWith(OrdersWorkflow)("cites", ({ mockLlm, mockOf }) => {
  // block: mockOf(FaqRag)
});
