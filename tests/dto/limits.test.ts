import { start, Workflow, WorkflowFinish, WorkflowStart } from "agboss";
import { Nested, RecordOf, Text } from "agboss/dto";
import { expect, test } from "vitest";
import { runnerOf } from "./runner.js";

export class ChainDto {
  @Nested(() => ChainDto, { optional: true }) next?: ChainDto;
  @RecordOf(Text, { optional: true }) labels?: Record<string, string>;
}

@WorkflowStart({ name: "chain-workflow-start", input: ChainDto })
export class ChainStart {}

@WorkflowFinish({ name: "chain-workflow-finish", output: ChainDto })
export class ChainFinish {}

@Workflow({
  name: "chain-workflow",
  version: "1",
  flow: [start(ChainStart).returns(ChainDto).toFinish(ChainFinish)],
})
export class ChainWorkflow {}

const { outputOf, issuesOf } = runnerOf(ChainWorkflow, ChainStart);
const chainOf = (levels: number) =>
  Array.from({ length: levels - 1 }).reduce<ChainDto>((next) => ({ next }), {});

test("a value may be 64 levels deep", async () => {
  expect(await outputOf(chainOf(64))).toEqual(chainOf(64));
});

test("a deeper value, or a cycle, is refused", async () => {
  const cycle: ChainDto = {};
  cycle.next = cycle;
  for (const value of [chainOf(65), chainOf(100_000), cycle]) {
    expect(await issuesOf(value)).toEqual([expect.stringContaining("at most 64 levels deep")]);
  }
});

test("a value may be 32 MB", async () => {
  const sized = (megabytes: number) => ({ labels: { a: "x".repeat(megabytes * 2 ** 20) } });
  expect(await issuesOf(sized(31))).toEqual([]);
  expect(await issuesOf(sized(33))).toEqual([": must be at most 32 MB as JSON"]);
});

test("at most 20 issues are reported", async () => {
  expect(await issuesOf({ labels: { ...Array(1000).fill(0) } })).toHaveLength(20);
});

test("a __proto__ key is data in a record, and an unknown key in a DTO", async () => {
  const json = '{"labels":{"__proto__":"x"}}';
  expect(JSON.stringify(await outputOf(JSON.parse(json)))).toBe(json);
  expect(await issuesOf(JSON.parse('{"__proto__":{}}'))).toEqual([
    expect.stringContaining("__proto__: is not a field"),
  ]);
});
