import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { DateRangeDto, Integer, ListOf, Text } from "agboss/dto";
import { expect, test } from "vitest";
import { runnerOf } from "./runner.js";

export abstract class Stay extends DateRangeDto {
  @Integer({ default: 1 }) guests!: number;
  @ListOf(() => Guest, { default: [] }) named!: Guest[];
}

export class Guest {
  @Text() name!: string;
}

export class BookingDto extends Stay {
  @Text() hotel!: string;
  @Integer({ max: 4, default: 2 }) override guests: number = undefined as never;
}

@WorkflowStart({ name: "booking-workflow-start", input: BookingDto })
export class BookingStart {}

@WorkflowFinish({ name: "booking-workflow-finish", output: BookingDto })
export class BookingFinish {}

@Workflow({
  name: "booking-workflow",
  version: "1",
  flow: [start(BookingStart).returns(BookingDto).toFinish(BookingFinish)],
})
export class BookingWorkflow {}

const { outputOf, issuesOf } = runnerOf(BookingWorkflow, BookingStart);
const booking = { hotel: "Ritz", to: "2026-03-02", from: "2026-03-01" };

test("parents' fields come first, and a redeclared field keeps its place", async () => {
  expect(JSON.stringify(await outputOf(booking))).toBe(
    '{"from":"2026-03-01","to":"2026-03-02","guests":2,"named":[],"hotel":"Ritz"}',
  );
});

test("a redeclared field has its new rules", async () => {
  expect(await issuesOf({ ...booking, guests: 5 })).toEqual(["guests: must be 4 or less"]);
});

test("a DTO that only a parent names is validated", async () => {
  expect(await issuesOf({ ...booking, named: [{}] })).toEqual(["named[0].name: is required"]);
});

test("a standard DTO's rule across fields is inherited", async () => {
  expect(await issuesOf({ ...booking, from: "2026-03-03" })).toEqual([": `from` must not be after `to`"]);
});
