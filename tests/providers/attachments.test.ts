import {
  Action,
  Agent,
  BatchParallelStrategy,
  chain,
  from,
  listOf,
  Router,
  start,
  Workflow,
  WorkflowStart,
} from "agboss";
import { AttachmentDto, ListOf, Nested, RecordOf, Text } from "agboss/dto";
import { replyWith, routeTo, testWith } from "agboss/testing";
import { expect } from "vitest";
import { TextFinish } from "../runtime/components.js";

// Every model in this file is scripted.

export class ScanDto extends AttachmentDto {
  @Text() caption!: string;
}

/** It has an attachment's form, and is none. */
export class SnippetDto {
  @Text() name!: string;
  @Text() mediaType!: string;
  @Text() content!: string;
}

export class ClaimDto {
  @RecordOf(ListOf(ScanDto)) scans!: Record<string, ScanDto[]>;
  @Nested(AttachmentDto) policy!: AttachmentDto;
  @Nested(SnippetDto) snippet!: SnippetDto;
}

const photo = { name: "dent.png", mediaType: "image/png", content: "UEhPVE8=" };
const policy = { name: "policy.pdf", mediaType: "application/pdf", url: "https://files.invalid/policy.pdf" };
const snippet = { name: "s", mediaType: "text/plain", content: "word" };
const claim = { scans: { car: [{ ...photo, caption: "Left" }] }, policy, snippet };
const CLAIM_TEXT = JSON.stringify({
  ...claim,
  scans: { car: [{ ...photo, content: undefined, caption: "Left" }] },
});

@WorkflowStart({ name: "claim-workflow-start", input: ClaimDto })
export class ClaimStart {}

@Agent({ name: "loose-agent", description: "Looks", model: "m", prompt: "Look." })
export class LooseAgent {}

@Agent({ name: "other-agent", description: "Looks too", model: "m", prompt: "Look." })
export class OtherAgent {}

@Router({ name: "claim-router", model: "m", prompt: "Sort.", routes: [LooseAgent, OtherAgent] })
export class ClaimRouter {}

@Workflow({
  name: "loose-claims",
  version: "1",
  flow: [
    chain(ClaimStart, ClaimRouter),
    from(ClaimRouter).routes(),
    chain(LooseAgent, TextFinish),
    chain(OtherAgent, TextFinish),
  ],
})
export class LooseClaims {}

testWith(LooseClaims)(
  "a start's attachments reach a router and an agent, and are not remembered",
  async ({ app, mockLlm }) => {
    mockLlm(ClaimRouter).always(routeTo(LooseAgent));
    mockLlm(LooseAgent).always(replyWith("A dent"));
    const inlined = { ...claim, policy: { ...policy, url: "data:application/pdf;base64,UERG" } };
    await app.execute(ClaimStart, claim, { thread: "t" });
    await app.execute(ClaimStart, inlined, { thread: "t" });

    const message = { role: "user", text: CLAIM_TEXT, attachments: [photo, policy] };
    expect(mockLlm(ClaimRouter).requests[0].messages.at(-1)).toEqual(message);
    const [first, second] = mockLlm(LooseAgent).requests;
    expect(first.messages.at(-1)).toEqual(message);

    const [, remembered, , latest] = second.messages;
    expect(remembered).toEqual({ role: "user", text: expect.stringContaining("dent.png") });
    expect(remembered.text + latest.text).not.toMatch(/UEhPVE8|UERG/);
    expect(latest.attachments).toEqual([photo, { ...policy, url: undefined, content: "UERG" }]);
  },
);

@Action({ name: "snip-action", input: { claim: ClaimDto }, output: listOf(SnippetDto) })
export class SnipAction {
  execute() {
    return [snippet];
  }
}

@Agent({
  name: "typed-agent",
  model: "m",
  prompt: "Look.",
  input: { claim: ClaimDto, snippets: listOf(SnippetDto) },
})
export class TypedAgent {}

@Workflow({
  name: "typed-claims-workflow",
  version: "1",
  flow: [
    start(ClaimStart)
      .returns(ClaimDto)
      .toAction(SnipAction)
      .returns(listOf(SnippetDto))
      .toAgent(TypedAgent)
      .toFinish(TextFinish),
  ],
})
export class TypedClaims {}

testWith(TypedClaims)("a field's attachments reach an agent, each once", async ({ app, mockLlm }) => {
  mockLlm(TypedAgent).always(replyWith("A dent"));
  await app.execute(ClaimStart, { ...claim, policy: photo });
  const { text, attachments } = mockLlm(TypedAgent).requests[0].messages.at(-1);
  expect(attachments).toEqual([photo]);
  expect(text).not.toContain(photo.content);
  expect(text).toContain(JSON.stringify([snippet]));
});

const page = { name: "page.png", mediaType: "image/png", content: "UEFHRQ==" };

@BatchParallelStrategy()
export class Pages {
  extract() {
    return [page];
  }
}

@Agent({ name: "page-agent", model: "m", prompt: "Read {{item}}." })
export class PageAgent {}

@Workflow({
  name: "paged-claims",
  version: "1",
  flow: [
    from(ClaimStart).batchParallel(PageAgent, Pages, { concurrencyLimit: 1, batchSize: 1, maxItems: 4 }),
    chain(PageAgent, TextFinish),
  ],
})
export class PagedClaims {}

testWith(PagedClaims)(
  "an item's attachment goes with the input, and not into the instructions",
  async ({ app, mockLlm }) => {
    mockLlm(PageAgent).always(replyWith("Read"));
    await app.execute(ClaimStart, claim);
    expect(mockLlm(PageAgent).requests[0].messages).toEqual([
      { role: "system", text: 'Read {"name":"page.png","mediaType":"image/png"}.' },
      { role: "user", text: CLAIM_TEXT, attachments: [photo, policy, page] },
    ]);
  },
);
