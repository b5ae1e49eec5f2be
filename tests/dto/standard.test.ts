import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import * as dto from "agboss/dto";
import { expect, test } from "vitest";
import { runnerOf } from "./runner.js";

export class StandardsDto {
  @dto.Nested(dto.WorkflowStartTextDto, { optional: true }) WorkflowStartTextDto?: dto.WorkflowStartTextDto;
  @dto.Nested(dto.WorkflowFinishTextDto, { optional: true })
  WorkflowFinishTextDto?: dto.WorkflowFinishTextDto;
  @dto.Nested(dto.PlainTextDto, { optional: true }) PlainTextDto?: dto.PlainTextDto;
  @dto.Nested(dto.NoInputDto, { optional: true }) NoInputDto?: dto.NoInputDto;
  @dto.Nested(dto.WorkflowPauseQuestionDto, { optional: true })
  WorkflowPauseQuestionDto?: dto.WorkflowPauseQuestionDto;
  @dto.Nested(dto.WorkflowPauseAnswerDto, { optional: true })
  WorkflowPauseAnswerDto?: dto.WorkflowPauseAnswerDto;
  @dto.Nested(dto.ToolCallApprovalAskDto, { optional: true })
  ToolCallApprovalAskDto?: dto.ToolCallApprovalAskDto;
  @dto.Nested(dto.ToolCallApprovalDecisionDto, { optional: true })
  ToolCallApprovalDecisionDto?: dto.ToolCallApprovalDecisionDto;
  @dto.Nested(dto.RagSearchResultDto, { optional: true }) RagSearchResultDto?: dto.RagSearchResultDto;
  @dto.Nested(dto.RagSourceReferenceDto, { optional: true })
  RagSourceReferenceDto?: dto.RagSourceReferenceDto;
  @dto.Nested(dto.MoneyDto, { optional: true }) MoneyDto?: dto.MoneyDto;
  @dto.Nested(dto.DateRangeDto, { optional: true }) DateRangeDto?: dto.DateRangeDto;
  @dto.Nested(dto.DateTimeRangeDto, { optional: true }) DateTimeRangeDto?: dto.DateTimeRangeDto;
  @dto.Nested(dto.AttachmentDto, { optional: true }) AttachmentDto?: dto.AttachmentDto;
  @dto.Nested(dto.AddressDto, { optional: true }) AddressDto?: dto.AddressDto;
  @dto.Nested(dto.PersonNameDto, { optional: true }) PersonNameDto?: dto.PersonNameDto;
  @dto.Nested(dto.ContactInfoDto, { optional: true }) ContactInfoDto?: dto.ContactInfoDto;
  @dto.Nested(dto.StepFailureDto, { optional: true }) StepFailureDto?: dto.StepFailureDto;
}

@WorkflowStart({ name: "standards-workflow-start", input: StandardsDto })
export class StandardsStart {}

@WorkflowFinish({ name: "standards-workflow-finish", output: StandardsDto })
export class StandardsFinish {}

@Workflow({
  name: "standards-workflow",
  version: "1",
  flow: [start(StandardsStart).returns(StandardsDto).toFinish(StandardsFinish)],
})
export class StandardsWorkflow {}

const { outputOf, issuesOf } = runnerOf(StandardsWorkflow, StandardsStart);

/** A valid value, a change that spoils it, and the issue that follows. */
const CASES: [string, object, object, string][] = [
  ["WorkflowStartTextDto", { text: "Hi", author: "Ada" }, { text: "" }, "text: must not be empty"],
  ["WorkflowFinishTextDto", { text: "" }, { text: undefined }, "text: is required"],
  ["PlainTextDto", { text: "a" }, { text: 1 }, "text: must be a string"],
  ["NoInputDto", {}, { text: "a" }, "text: is not a field"],
  [
    "WorkflowPauseQuestionDto",
    { question: "Which?", options: ["a"] },
    { options: [..."abcdefg"] },
    "options: must have 6 or fewer items",
  ],
  ["WorkflowPauseAnswerDto", { replyWith: "a" }, { replyWith: null }, "replyWith: must be a string"],
  [
    "ToolCallApprovalAskDto",
    { callId: "1", tool: "pay", arguments: { to: [{ id: null }] }, summary: "Pay" },
    { arguments: [] },
    "arguments: must be an object",
  ],
  [
    "ToolCallApprovalDecisionDto",
    { approved: true, reason: "Fine", overrideArguments: { sum: 1 } },
    { by: "Ada" },
    "by: is not a field",
  ],
  ["RagSearchResultDto", { text: "a", source: "b", score: 1 }, { score: 1.1 }, "score: must be 1 or less"],
  [
    "RagSourceReferenceDto",
    { title: "a", url: "https://example.com", quote: "b" },
    { quote: "b".repeat(301) },
    "quote: must have 300 or fewer",
  ],
  [
    "MoneyDto",
    { amount: "-19.99", currency: "EUR" },
    { amount: "1.999" },
    "amount: must be a decimal number",
  ],
  [
    "DateRangeDto",
    { from: "2026-03-01", to: "2026-03-01", timeZone: "UTC" },
    { to: "2026-02-28" },
    "`from` must not be after `to`",
  ],
  [
    "DateTimeRangeDto",
    { from: "2026-03-01T10:00:00+02:00", to: "2026-03-01T09:00:00Z" },
    { to: "2026-03-01T08:00:00Z" },
    "`from` must be before `to`",
  ],
  [
    "AttachmentDto",
    { name: "a.txt", mediaType: "text/plain", content: "YQ==" },
    { url: "https://example.com" },
    "exactly one of `url` and `content`",
  ],
  [
    "AddressDto",
    { street: "1 Main St", city: "Salem", region: "OR", postalCode: "97301", country: "US" },
    { country: "USA" },
    "country: must be an ISO 3166-1",
  ],
  ["PersonNameDto", { given: "Ada", family: "Lovelace" }, { given: undefined }, "given: is required"],
  ["ContactInfoDto", { phone: "+14155550123" }, { phone: undefined }, "at least one of `email` and `phone`"],
  [
    "StepFailureDto",
    { node: "a", code: "b", message: "c", itemIndex: 0 },
    { itemIndex: -1 },
    "itemIndex: must be 0 or more",
  ],
];

test.each(CASES)("%s keeps its rules", async (name, valid, change, issue) => {
  expect(await outputOf({ [name]: valid })).toStrictEqual({ [name]: valid });
  expect(await issuesOf({ [name]: { ...valid, ...change } })).toEqual([expect.stringContaining(issue)]);
});

test("every standard DTO has a case here", () => {
  const exported = Object.keys(dto).filter((name) => name.endsWith("Dto") && name !== "OneOfDto");
  expect(CASES.map(([name]) => name).sort()).toEqual(exported.sort());
});

test("the text DTOs have second names", () => {
  expect(dto.WorkflowStartText).toBe(dto.WorkflowStartTextDto);
  expect(dto.WorkflowFinishText).toBe(dto.WorkflowFinishTextDto);
});
