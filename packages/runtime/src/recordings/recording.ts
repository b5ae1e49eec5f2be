import * as z from "zod/mini";

// A recording is a file that users keep, so it has a form of its own, which a change to the journal leaves alone.

export const RECORDING_FORMAT = 1;

const text = z.string();
const data = z.optional(z.unknown());
const count = z.int().check(z.gte(0));
const yes = z.optional(z.literal(true));
const time = text.check(z.refine((value) => !Number.isNaN(Date.parse(value))));
const fields = z.record(text, z.unknown());
const gift = { gave: z.optional(text), length: z.optional(count) };

const failure = {
  at: time,
  error: z.object({ code: text, message: text, node: z.optional(text), details: z.optional(fields) }),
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
  routes: z.optional(z.array(text)),
  accepted: z.optional(z.boolean()),
  /** A model's reply that is no answer. Arguments that are not a JSON object stand as text. */
  reply: z.optional(
    z.object({
      text,
      calls: z.array(
        z.object({ name: text, arguments: z.unknown(), isAnswer: yes, refusal: z.optional(text) }),
      ),
      objection: z.optional(text),
    }),
  ),
  /** The tool that was entered, with the input that it got. */
  called: z.optional(z.object({ tool: text, input: z.unknown() })),
  /** What the model read of a call: the tool's output or, as text, anything else. */
  result: data,
  /** The pause that was opened. */
  asked: z.optional(
    z.object({ kind: z.enum(["approval", "question"]), name: text, args: fields, role: z.optional(text) }),
  ),
  by: z.optional(text),
  askedModel,
});

const FAILED = z.object({
  key: text,
  type: z.literal("failed"),
  ...failure,
  late: z.optional(z.union([z.literal("unknown"), z.object(gift)])),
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
    owner: z.optional(text),
    metadata: z.optional(z.record(text, text)),
    tenant: z.optional(fields),
    execution: z.optional(fields),
    forkedAt: z.optional(z.array(count)),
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
