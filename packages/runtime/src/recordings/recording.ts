import * as z from "zod/mini";

// A recording is a file that users keep, so it has a form of its own, which a change to the journal leaves alone.

export const RECORDING_FORMAT = 1;

const { optional } = z;
const text = z.string();
const data = optional(z.unknown());
const count = z.int().check(z.gte(0));
const yes = optional(z.literal(true));
const time = text.check(z.refine((value) => !Number.isNaN(Date.parse(value))));
const fields = z.record(text, z.unknown());
const gift = { gave: optional(text), length: optional(count) };

const failure = {
  at: time,
  error: z.object({ code: text, message: text, node: optional(text), details: optional(fields) }),
  classes: z.array(z.array(text)),
};

/** Its code asked a model, whose answer no journal has. */
const askedModel = yes;

const SUCCEEDED = z.object({
  key: text,
  type: z.literal("succeeded"),
  at: time,
  ...gift,
  value: data,
  routes: optional(z.array(text)),
  accepted: optional(z.boolean()),
  /** A model's reply that is no answer. Arguments that are not a JSON object stand as text. */
  reply: optional(
    z.object({
      text,
      calls: z.array(
        z.object({ name: text, arguments: z.unknown(), isAnswer: yes, refusal: optional(text) }),
      ),
      objection: optional(text),
    }),
  ),
  /** The tool that was entered, with the input that it got. */
  called: optional(z.object({ tool: text, input: z.unknown() })),
  /** What the model read of a call: the tool's output or, as text, anything else. */
  result: data,
  /** The pause that was opened. */
  asked: optional(
    z.object({ kind: z.enum(["approval", "question"]), name: text, args: fields, role: optional(text) }),
  ),
  by: optional(text),
  askedModel,
});

const FAILED = z.object({
  key: text,
  type: z.literal("failed"),
  ...failure,
  late: optional(z.union([z.literal("unknown"), z.object(gift)])),
  value: data,
  askedModel,
});

const CANCELLED = z.object({ type: z.literal("cancelled"), ...failure, drops: yes });

const END = z.discriminatedUnion("status", [
  z.object({ status: z.literal("finished"), finish: text, output: z.unknown() }),
  z.object({ status: z.enum(["failed", "cancelled"]), code: text }),
  z.object({ status: z.literal("unfinished"), waitsFor: z.array(text) }),
]);

export const RECORDING = z.object({
  agboss: z.literal("recording"),
  format: z.literal(RECORDING_FORMAT),
  run: z.object({
    executionId: text,
    workflow: text,
    version: text,
    startedAt: time,
    thread: text,
    tenantId: text,
    owner: optional(text),
    metadata: optional(z.record(text, text)),
    tenant: optional(fields),
    execution: optional(fields),
    forkedAt: optional(z.array(count)),
    start: text,
    input: z.unknown(),
  }),
  /** The outcomes that count, in the order in which they came. */
  steps: z.array(z.discriminatedUnion("type", [SUCCEEDED, FAILED, CANCELLED])),
  /** The keys of what was asked for, and then aborted or left waiting. */
  unanswered: z.array(text),
  end: END,
  /** The made-up values that stand for masked ones. */
  standIns: z.array(text),
  /** A hash of each prompt that the run used, by its component's name. */
  prompts: z.record(text, text),
});

export type Recording = z.infer<typeof RECORDING>;
export type RecordedStep = Recording["steps"][number];
export type RecordedSuccess = z.infer<typeof SUCCEEDED>;
export type RecordedEnd = z.infer<typeof END>;
