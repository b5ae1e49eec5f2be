@Agent({ name: "support-agent", model, prompt })
export class SupportAgent {}
