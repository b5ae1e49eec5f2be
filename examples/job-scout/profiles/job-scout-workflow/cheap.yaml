version: 1.0.0-cheap
agents:
  scout-agent: &small
    model: openai/gpt-5-mini
    price: { inputPerMillion: 0.25, outputPerMillion: 2 } # Made up.
  coach-agent: *small
prompts:
  coach-agent: You coach a job seeker. Answer in two sentences at most.
