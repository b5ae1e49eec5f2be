import { expect, test } from "vitest";
import { project } from "../generate/support.js";

const judge = (reply: string, method: string) =>
  `@Judge({ name: "j", decidedBy: DecidedBy.Code, reply: ${reply} }) export class CLASS { ${method} }`;
const taking = (type: string) => `judge(_input: JudgeInput<${type}>) { return JudgeVerdict.passed(); }`;
const guardrail = (method: string) =>
  `@InputGuardrail({ name: "a-guardrail", model: "m", prompt: "Is it?", threshold: 1 }) export class CLASS { ${method} }`;

const SOUND = [
  judge("oneOf(listOf(MoneyDto), PlainTextDto)", taking("MoneyDto[] | PlainTextDto")),
  guardrail('refusal() { return Promise.resolve("No."); }'),
];
const UNSOUND = [
  judge("MoneyDto", taking("PlainTextDto")),
  judge("listOf(MoneyDto)", taking("MoneyDto")),
  judge("oneOf(MoneyDto, PlainTextDto)", taking("MoneyDto")),
  judge("MoneyDto", "judge() { return { passed: true, reason: undefined, metrics: undefined }; }"),
  guardrail("refusal() { return 1; }"),
  guardrail("refusal(why: string) { return why; }"),
];

test("a method that does not fit is an error on its decorator's line", async () => {
  const head = [
    'import { DecidedBy, InputGuardrail, Judge, type JudgeInput, JudgeVerdict, listOf, oneOf } from "agboss";',
    'import { MoneyDto, PlainTextDto } from "agboss/dto";',
    ...SOUND,
  ];
  const lines = [...head, ...UNSOUND].map((line, index) => line.replace("CLASS", `Class${index}`));
  const { stdout, stderr } = await project({ "src/checks.ts": lines.join("\n") }).run("check");

  const reported = [...(stdout + stderr).matchAll(/checks\.ts:(\d+):\d+/g)].map(([, line]) => Number(line));
  expect(reported).toEqual(UNSOUND.map((_line, index) => head.length + index + 1));
});
