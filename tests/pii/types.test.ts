import { PiiKind } from "agboss";
import { expect, test } from "vitest";
import { project } from "../generate/support.js";

const asking = (subject: string) => `pii(${subject}, PiiAction.blockWithRefusal())`;
const policy = (rules: string[], kind: string) =>
  `@PiiPolicy({ name: "a-pii-policy", rules: [${rules.join()}] }) export class CLASS { refusal(_kind: ${kind}) { return "No."; } }`;
const [IBAN, JWT] = [asking("PiiKind.Iban"), asking("PiiKind.Jwt")];

const SOUND = [
  policy([IBAN, JWT], "PiiKind"),
  policy([IBAN, JWT], "PiiKind.Iban | PiiKind.Jwt"),
  policy([IBAN, "pii(PiiGroup.Contact, PiiAction.replaceWithKind())"], "PiiKind.Iban"),
  policy([IBAN, 'pii(PiiKind.Jwt, PiiAction.blockWithRefusal({ refusal: "No." }))'], "PiiKind.Iban"),
];
const UNSOUND = [
  policy([IBAN, JWT], "PiiKind.Iban"),
  policy([IBAN], "PiiKind.Jwt"),
  policy([asking("PiiGroup.Financial")], "PiiKind.Iban"),
];

test("every kind is a type, and `refusal` takes each kind that it is asked about", async () => {
  const head = [
    'import { pii, PiiAction, PiiGroup, PiiKind, PiiPolicy } from "agboss";',
    `export type Kinds = [${Object.keys(PiiKind)
      .map((name) => `PiiKind.${name}`)
      .join()}];`,
    ...SOUND,
  ];
  const lines = [...head, ...UNSOUND].map((line, index) => line.replace("CLASS", `Class${index}`));
  const { stdout, stderr } = await project({ "src/policies.ts": lines.join("\n") }).run("check");

  const reported = [...(stdout + stderr).matchAll(/policies\.ts:(\d+):\d+/g)].map(([, line]) => Number(line));
  expect(reported).toEqual(UNSOUND.map((_line, index) => head.length + index + 1));
});
