import {
  Action,
  action,
  caseOf,
  historyOf,
  type InputOf,
  isVariant,
  start,
  toFinish,
  variant,
  VisitsLimitExceededError,
  Workflow,
  WorkflowFinish,
  workflowOf,
} from "agboss";
import { oneOf, PlainTextDto, Text } from "agboss/dto";
import { expect } from "vitest";
import { testWith } from "../engines/engine.js";
import { TaskDto, TaskStart } from "./components.js";
import { begin, Staged } from "./stage.js";

export class DraftDto {
  @Text() body!: string;
}
export class ApprovedDto {
  @Text() by!: string;
}
export class ChangesDto {
  @Text() note!: string;
}

@Action({ name: "write-action", input: { task: TaskDto }, output: DraftDto })
export class Write extends Staged {}

@Action({
  name: "review-action",
  input: { drafts: historyOf(DraftDto, { limit: 2 }) },
  output: oneOf(ApprovedDto, ChangesDto),
})
export class Review extends Staged {}

@Action({
  name: "edit-action",
  input: { draft: DraftDto, changes: ChangesDto },
  output: DraftDto,
  maxVisits: 3,
})
export class Edit extends Staged {}

@WorkflowFinish({
  name: "verdict-workflow-finish",
  input: { draft: DraftDto, verdict: oneOf(ApprovedDto, ChangesDto) },
  output: PlainTextDto,
})
export class Verdict {
  finish({ draft, verdict }: InputOf<Verdict>) {
    return {
      text: `${draft.value.body}: ${isVariant(verdict, ApprovedDto) ? `approved by ${verdict.value.by}` : verdict.value.note}`,
    };
  }
}

@Workflow({
  name: "drafts-workflow",
  version: "1",
  flow: [
    start(TaskStart)
      .returns(TaskDto)
      .toAction(Write)
      .returns(DraftDto)
      .toAction(Review)
      .returns(oneOf(ApprovedDto, ChangesDto))
      .switch(
        caseOf(ApprovedDto, { about: DraftDto }).toFinish(Verdict),
        caseOf(ChangesDto, { about: DraftDto }).toAction(Edit),
      ),
    action(Edit).onError(VisitsLimitExceededError, toFinish(Verdict)).returns(DraftDto).toAction(Review),
  ],
})
export class Drafts {}

const test = testWith(Drafts);

async function afterEdits(app, count: number) {
  const { stage, ended } = await begin(app, TaskStart, { task: "an offer" });
  await stage.answer("write-action", { body: "v0" });
  for (let round = 1; round <= count; round++) {
    const visit = round === 1 ? "" : `#${round}`;
    await stage.answer(`review-action${visit}`, variant(ChangesDto, { note: "shorter" }));
    await stage.answer(`edit-action${visit}`, { body: `v${round}` });
  }
  return { stage, ended };
}

test("historyOf gives the current value and, oldest first, as many earlier ones as its limit", async ({
  app,
}) => {
  const { stage } = await afterEdits(app, 3);
  const edited = (body: string) => ({ value: { body }, producer: Edit });

  expect(stage.call("review-action").input.drafts).toEqual({
    current: { value: { body: "v0" }, producer: Write },
    previous: [],
  });
  expect(stage.call("review-action#4").input.drafts).toEqual({
    current: edited("v3"),
    previous: [edited("v1"), edited("v2")],
  });
});

test("a oneOf input holds the latest of its alternatives", async ({ app }) => {
  const { stage, ended } = await afterEdits(app, 1);
  await stage.answer("review-action#2", variant(ApprovedDto, { by: "legal" }));
  expect((await ended).output).toEqual({ text: "v1: approved by legal" });
});

test("the loop's worst case is what the manifest states", async ({ app }) => {
  const { stage, ended } = await afterEdits(app, 3);
  await stage.answer("review-action#4", variant(ChangesDto, { note: "still too long" }));

  expect((await ended).output).toEqual({ text: "v3: still too long" });
  expect(workflowOf(Drafts).bounds.steps).toBe(stage.calls.length);
});

test("an action with a oneOf output has to say which alternative it returns", async ({ app }) => {
  const { stage, ended } = await afterEdits(app, 0);
  await stage.answer("review-action", { by: "legal" });
  expect(await ended).toMatchObject({
    code: "step.action",
    message: expect.stringContaining("variant(Dto, value)"),
  });
});
