import { Agent, PiiAction, PiiPolicy, start, Workflow } from "agboss";
import { WorkflowStartTextDto } from "agboss/dto";
import { callTool, replyWith, testWith } from "agboss/testing";
import { expect } from "vitest";
import { TextFinish, TextStart } from "../runtime/components.js";
import { FindTool, RollingCompaction } from "./desk.js";

/** It knows a name only by the word before it, which a summary may leave out. */
@PiiPolicy({
  name: "name-pii-policy",
  action: PiiAction.replaceWithToken(),
  pseudonymKey: "a key for tests only",
})
export class NamePolicy {
  findMatches(text: string) {
    return [...text.matchAll(/(?<=Dr\.)\w+/g)].map(({ index, 0: name }) => ({
      start: index,
      end: index + name.length,
    }));
  }
}

@Agent({ name: "clinic-agent", model: "m", prompt: "Help.", tools: [FindTool], rememberToolCalls: true })
export class ClinicAgent {}

@Workflow({
  name: "clinic-workflow",
  version: "1",
  piiPolicies: [NamePolicy],
  compaction: RollingCompaction,
  uncompactedTurns: 1,
  flow: [start(TextStart).returns(WorkflowStartTextDto).toAgent(ClinicAgent).toFinish(TextFinish)],
})
export class ClinicWorkflow {}

const TOKEN = /<name:\w+>/;

testWith(ClinicWorkflow)(
  "neither a summary nor a remembered call unmasks a value",
  async ({ app, mockLlm }) => {
    const agent = mockLlm(ClinicAgent).always(replyWith("ok"));
    agent.thenReturn(({ messages }) => callTool(FindTool, { text: messages.at(-1).text }));
    const summariser = mockLlm(RollingCompaction).always(({ messages }) =>
      replyWith(`They asked for ${TOKEN.exec(messages.at(-1).text)[0]}.`),
    );
    for (const text of ["Dr.Okafor", "b", "c", "d"]) await app.execute(TextStart, { text }, { thread: "t" });

    expect(agent.requests[2].messages[3]).toMatchObject({ role: "tool", text: expect.stringMatching(TOKEN) });
    expect(agent.requests.at(-1).messages[1].text).toMatch(/They asked for <name:\w+>\.$/);
    expect(JSON.stringify([agent.requests, summariser.requests])).not.toContain("Okafor");
  },
);
