export { expect } from "vitest";

@Agent({ name: "notes-agent", model, prompt, tools: [ReadNote] })
export class NotesAgent {}

@Workflow({
  name: "notes-workflow",
  version: "1",
  flow: [chain(ChatStart, NotesAgent, ChatFinish)],
  mcp: [NotesServer],
})
export class NotesWorkflow {}

export const test = testWith(NotesWorkflow);
