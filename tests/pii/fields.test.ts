import {
  Agent,
  BatchParallelStrategy,
  chain,
  from,
  PiiAction,
  PiiRefusedError,
  Workflow,
  WorkflowStart,
  type WorkflowState,
} from "agboss";
import { ListOf, Text } from "agboss/dto";
import { replyWith, testWith } from "agboss/testing";
import { expect } from "vitest";
import { failureOf, TextFinish } from "../runtime/components.js";
import { eventsOf } from "./desk.js";

export class PatientDto {
  @Text({ sensitive: PiiAction.replacePart({ keepFirst: 1, keepDomain: true }) }) mail!: string;
  @Text({ sensitive: PiiAction.replacePart({ pattern: /\d/ }) }) bed!: string;
  @ListOf(Text, { sensitive: PiiAction.replaceWithKind() }) drugs!: string[];
  @Text({ sensitive: true }) ward!: string;
  @Text({ optional: true, sensitive: PiiAction.blockWithRefusal({ refusal: "No genes." }) }) genome?: string;
}

export class RoundDto {
  @ListOf(PatientDto) patients!: PatientDto[];
  @Text() remark!: string;
}

@WorkflowStart({ name: "round-start", input: RoundDto })
export class RoundStart {}

@BatchParallelStrategy()
export class Patients {
  extract({ input }: WorkflowState) {
    return (input as RoundDto).patients;
  }
}

@Agent({ name: "nurse-agent", model: "m", prompt: "See {{item}}" })
export class NurseAgent {}

@Workflow({
  name: "round",
  version: "1",
  flow: [
    from(RoundStart).batchParallel(NurseAgent, Patients, { concurrencyLimit: 1, batchSize: 1 }),
    chain(NurseAgent, TextFinish),
  ],
})
export class RoundWorkflow {}

const test = testWith(RoundWorkflow);
const patient = { mail: "dana@example.com", bed: "East 12", drugs: ["warfarin"], ward: "A" };

test("without any policy, fields are masked in the instructions and the input", async ({ app, mockLlm }) => {
  const model = mockLlm(NurseAgent).always(replyWith("Seen."));
  const events = await eventsOf(
    app.stream(RoundStart, { patients: [patient], remark: "Halve the Warfarin" }),
  );
  const shown = { mail: "d•••@example.com", bed: "East ••", drugs: "<drugs>", ward: "A" };
  const [instructions, input] = model.requests[0].messages.map(({ text }) => text);
  expect(instructions).toContain(JSON.stringify(shown));
  expect(JSON.parse(input)).toEqual({ patients: [shown], remark: "Halve the <drugs>" });
  expect(events.filter(({ type }) => type === "token")).toMatchObject([{ text: "Seen." }]);
});

test("a field that blocks stops the node", async ({ app }) => {
  const error = await failureOf(
    app.execute(RoundStart, { patients: [{ ...patient, genome: "ACGT" }], remark: "" }),
  );
  expect(error).toBeInstanceOf(PiiRefusedError);
  expect(error).toMatchObject({ kind: "genome", refusal: "No genes." });
});

test.for([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a value in %s is masked where other text has it in %s", async ([inField, inText], { app, mockLlm }) => {
  const model = mockLlm(NurseAgent).always(replyWith("Seen."));
  await app.execute(RoundStart, {
    patients: [{ ...patient, drugs: ["éphédrine".normalize(inField)] }],
    remark: "Halve the Éphédrine".normalize(inText),
  });
  expect(JSON.parse(model.requests[0].messages[1].text).remark).toBe("Halve the <drugs>");
});
