version: 1.0.0-cheap
agents:
  scout-agent: { model: openai/gpt-5-mini, reasoning: low }
  coach-agent: { model: openai/gpt-5-mini, reasoning: low }
prompts:
  coach-agent: You coach a job seeker. Answer in two sentences at most.
