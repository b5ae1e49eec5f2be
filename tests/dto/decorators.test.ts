import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import {
  CountryCode,
  CurrencyCode,
  DateOnly,
  DateTime,
  Decimal,
  DecimalString,
  Duration,
  Email,
  Flag,
  Integer,
  ListOf,
  MediaType,
  Nested,
  OneOf,
  OneOfDto,
  PhoneNumber,
  RecordOf,
  Text,
  TimeZone,
  Url,
  Uuid,
} from "agboss/dto";
import { expect, test } from "vitest";
import { runnerOf } from "./runner.js";

export enum Size {
  Small = "small",
  Large = "large",
}

export class Card {
  @OneOf({ values: ["card"] }) kind!: "card";
}

export class Transfer {
  @OneOf({ values: ["transfer"] }) kind!: "transfer";
  @Text() iban!: string;
}

export class EveryDto {
  @Text({ minLength: 2, maxLength: 3, pattern: /^a/, optional: true }) text?: string;
  @Integer({ min: 1, optional: true }) integer?: number;
  @Decimal({ max: 1, optional: true }) decimal?: number;
  @Flag({ optional: true }) flag?: boolean;
  @Email({ optional: true }) email?: string;
  @Url({ optional: true }) url?: string;
  @Uuid({ optional: true }) uuid?: string;
  @DateTime({ optional: true }) dateTime?: string;
  @DateOnly({ optional: true }) dateOnly?: string;
  @Duration({ optional: true }) duration?: string;
  @DecimalString({ scale: 2, optional: true }) decimalString?: string;
  @CurrencyCode({ optional: true }) currency?: string;
  @CountryCode({ optional: true }) country?: string;
  @PhoneNumber({ optional: true }) phone?: string;
  @MediaType({ optional: true }) mediaType?: string;
  @TimeZone({ optional: true }) timeZone?: string;
  @OneOf({ values: Object.values(Size), optional: true }) oneOf?: Size;
  @ListOf(ListOf(Integer), { maxItems: 1, optional: true }) list?: number[][];
  @RecordOf(Text({ maxLength: 1 }), { optional: true }) record?: Record<string, string>;
  @Nested(() => EveryDto, { optional: true }) nested?: EveryDto;
  @OneOfDto(Card, Transfer, { optional: true }) union?: Card | Transfer;
  @Text({ nullable: true, optional: true }) nullable?: string | null;
}

@WorkflowStart({ name: "every-workflow-start", input: EveryDto })
export class EveryStart {}

@WorkflowFinish({ name: "every-workflow-finish", output: EveryDto })
export class EveryFinish {}

@Workflow({
  name: "every-workflow",
  version: "1",
  flow: [start(EveryStart).returns(EveryDto).toFinish(EveryFinish)],
})
export class EveryWorkflow {}

const { outputOf, issuesOf } = runnerOf(EveryWorkflow, EveryStart);

test.each([
  ["text", "a😀😀", "ba", "must match /^a/"],
  ["integer", 1, 1.5, "must be a whole number"],
  ["decimal", 0.5, 2, "must be 1 or less"],
  ["flag", false, "false", "must be true or false"],
  ["email", "ada@example.com", "ada@", "an email address"],
  ["url", "https://example.com/a", "example.com", "an absolute URL"],
  ["uuid", "123e4567-e89b-42d3-a456-426614174000", "123", "a UUID"],
  ["dateTime", "2026-03-01T09:30:00+02:00", "2026-03-01T09:30:00", "with an offset or Z"],
  ["dateOnly", "2028-02-29", "2026-02-29", "a calendar date"],
  ["duration", "PT5M", "5m", "an ISO 8601 duration"],
  ["decimalString", "19.99", "19.999", "at most 2 digits"],
  ["currency", "USD", "ABC", "ISO 4217"],
  ["country", "IL", "ZZ", "ISO 3166-1"],
  ["phone", "+14155550123", "555-0123", "E.164"],
  ["mediaType", "image/png", "png", "type/subtype"],
  ["timeZone", "Asia/Jerusalem", "Mars/Olympus", "an IANA time zone"],
  ["oneOf", "small", "Small", 'one of "small", "large"'],
  ["list", [[1, 2]], [[1], [2]], "1 or fewer items"],
  ["record", { a: "x" }, { a: "xy" }, "1 or fewer characters"],
  ["nested", { nested: { flag: true } }, { nested: { flag: 1 } }, "must be true or false"],
  ["union", { kind: "transfer", iban: "DE" }, { kind: "cash" }, 'one of "card", "transfer"'],
  ["nullable", null, 1, "must be a string"],
])("the %s field takes %j and refuses %j", async (field, valid, invalid, reason) => {
  expect(await outputOf({ [field]: valid })).toStrictEqual({ [field]: valid });
  const issues = await issuesOf({ [field]: invalid });
  expect(issues).toEqual([expect.stringContaining(reason)]);
  expect(issues[0]).toMatch(new RegExp(`^${field}\\b`));
});

test("the error names the DTO and every issue, and repeats no value", async () => {
  await expect(outputOf({ emial: "x", integer: "hunter2" })).rejects.toMatchObject({
    code: "dto.invalid",
    dto: "EveryDto",
    message:
      "EveryDto is invalid: emial: is not a field of EveryDto (did you mean `email`?); integer: must be a whole number, but is a string",
  });
});
