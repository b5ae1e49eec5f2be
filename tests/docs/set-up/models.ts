export abstract class AcmeClient {
  abstract complete(model: string, messages: readonly ChatMessage[], signal: AbortSignal): Promise<string>;
}

export class NoteDto {
  @Text() note!: string;
}

export class ToneDto {
  @Text() tone!: string;
}

@Agent({
  name: "priced-agent",
  model,
  prompt,
  // block: inputPerMillion
})
export class PricedAgent {}
