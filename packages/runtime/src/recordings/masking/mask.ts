import { type JournalEntry, needsModel, type OutcomeEntry, type StartedEntry } from "@agboss/core";
import type { Assembly } from "../../app/assembly.js";
import { Masker, type MaskerOptions } from "../../pii/masker.js";
import type { History } from "../../pii/privacy.js";
import type { Rule } from "../../pii/rule.js";
import { Vault } from "../../pii/vault.js";
import type { RecordedStep, Recording } from "../recording.js";
import { stepOf } from "../steps.js";
import { Forms } from "./forms.js";
import { StandIns } from "./stand-ins.js";

type Change = <Value>(value: Value) => Value;

/** The recording with a stand-in for each sensitive field's value, and for all that the run's policies mask. */
export async function masked(
  app: Assembly,
  plain: Recording,
  history: History,
): Promise<{ recording: Recording; warnings: string[] }> {
  // What a retry voided, or an earlier turn said, may have an echo in what is recorded.
  const values: unknown[] = [];
  const gather: Change = (value) => {
    if (value !== undefined) values.push(value);
    return value;
  };
  withData(plain, gather);
  const { value, tenant, execution } = history.journal[0] as StartedEntry;
  gather([value, tenant, execution]);
  for (const entry of history.journal.filter(isOutcome)) stepWithData(stepOf(entry), gather);
  for (const { stored } of history.memory.turns) {
    gather([stored.input, stored.output, stored.memory?.calls?.map((call) => [call.arguments, call.result])]);
  }

  const forms = new Forms(app.links);
  const standIns = new StandIns();
  const texts = new Set(values.map((one) => JSON.stringify([one])));
  forms.map(values, (scalar, place) => {
    if (typeof scalar === "string") texts.add(scalar);
    return standIns.learn(scalar, place);
  });
  const viewer = app.privacy?.viewerOf(history);
  if (viewer) await learnMatches(viewer, texts, standIns);
  standIns.settle();

  const recording = withData(plain, (one) => forms.map(one, standIns.mask) as typeof one);
  const unsure = [...(viewer?.rules.byKind.keys() ?? [])].filter(needsModel);
  const warnings = [...standIns.misfits].map(
    (field) =>
      `No stand-in fits the field "${field}", so the recording may not replay. Give the field an \`example\`.`,
  );
  if (unsure.length > 0) {
    warnings.push(
      `Only a model finds ${unsure.join(", ")}, so those are masked only if it found them for an agent of this run. Read the recording before you share it.`,
    );
  }
  return { recording: { ...recording, standIns: standIns.all }, warnings };
}

/** Listens to what the policies would mask in each text. If a detector fails, so does the recording. */
async function learnMatches(
  viewer: MaskerOptions,
  texts: Iterable<string>,
  standIns: StandIns,
): Promise<void> {
  class Listener extends Vault {
    override replace(text: string, { policy }: Rule, isJson = false): string {
      standIns.learnMatch(text, isJson, !!policy?.part.isDetector);
      return "";
    }
  }
  const masker = new Masker(viewer, new Listener());
  for (const text of texts) await masker.maskValues(text);
}

function isOutcome(entry: JournalEntry): entry is OutcomeEntry {
  return entry.type === "succeeded" || entry.type === "failed" || entry.type === "cancelled";
}

/** Changes all that came from a caller, a model or a handler. The rest is named by the code. */
function withData(recording: Recording, change: Change): Recording {
  const { run, steps, end } = recording;
  return {
    ...recording,
    run: changed(run, change, [
      "executionId",
      "thread",
      "tenantId",
      "owner",
      "metadata",
      "tenant",
      "execution",
      "input",
    ]),
    steps: steps.map((step) => stepWithData(step, change)),
    end: end.status === "finished" ? changed(end, change, ["output"]) : end,
  };
}

function stepWithData(step: RecordedStep, change: Change): RecordedStep {
  if (step.type !== "succeeded") {
    const error = changed(step.error, change, ["message", "details"]);
    return step.type === "failed" ? { ...step, error, value: change(step.value) } : { ...step, error };
  }
  const { reply, called, asked } = step;
  return {
    ...changed(step, change, ["value", "result", "by"]),
    ...(called && { called: changed(called, change, ["input"]) }),
    ...(asked && { asked: changed(asked, change, ["args"]) }),
    ...(reply && {
      reply: {
        ...changed(reply, change, ["text", "objection"]),
        calls: reply.calls.map((call) => changed(call, change, ["arguments", "refusal"])),
      },
    }),
  };
}

function changed<Whole extends object>(whole: Whole, change: Change, keys: readonly (keyof Whole)[]): Whole {
  return { ...whole, ...Object.fromEntries(keys.map((key) => [key, change(whole[key])])) };
}
