import { type AnyClass, type DtoClass, erased } from "./class.js";
import type { DecidedBy } from "./deciders.js";
import type { Awaitable } from "./handlers.js";
import type { ComponentDecorator, Dependencies, WithDeps } from "./injection.js";
import type { ModelChoice, PromptOptions, PromptVariables } from "./model-options.js";
import type { Named } from "./node-options.js";

/** From the generated types of a role, or of its reply interpreter. */
type ArgumentsOf<Role> = Role extends { readonly "~agboss": { readonly approves: infer Arguments } }
  ? Arguments
  : Readonly<Record<string, unknown>>;

/** A sensitive field may be given a new value, or stay as it was shown. */
type OverridesOf<Role> = Role extends {
  readonly "~agboss": { readonly input: infer Whole; readonly approves: infer Shown };
}
  ? { readonly [Key in keyof Whole]?: Whole[Key] | Shown[Key & keyof Shown] }
  : object;

/** A tool call that waits for approval. */
export interface ApprovalAsk<Role = unknown> {
  readonly callId: string;
  readonly tool: string;
  /** With `***` for each sensitive field. */
  readonly arguments: ArgumentsOf<Role>;
  /** The call in one line. */
  readonly summary: string;
}

export interface ApprovalDecision<Role = unknown> {
  readonly approved: boolean;
  /** With a rejection, the model reads it. */
  readonly reason?: string | undefined;
  /** With an approval, the whole arguments to use instead. A sensitive field that is `***` or left out is kept. */
  readonly overrideArguments?: OverridesOf<Role> | undefined;
}

/** What a channel is given. `app.resume` takes its `thread`, `pauseId` and `tenantId`. */
export interface ChannelAsk<Role = unknown> {
  /** The same if a crash makes the channel send again. */
  readonly pauseId: string;
  readonly thread: string;
  readonly tenantId: string;
  readonly executionId: string;
  readonly owner: string | undefined;
  readonly agent: string;
  /** In ISO 8601. */
  readonly expiresAt: string | undefined;
  readonly value: ApprovalAsk<Role>;
}

export class ChannelOutcome<Role = unknown> {
  private constructor(readonly decision: ApprovalDecision<Role> | undefined) {}

  /** The run waits for `app.resume`. */
  static awaitReply<Role = unknown>(): ChannelOutcome<Role> {
    return new ChannelOutcome<Role>(undefined);
  }

  /** The run goes on without a pause. */
  static decided<Role = unknown>(decision: NoInfer<ApprovalDecision<Role>>): ChannelOutcome<Role> {
    return new ChannelOutcome<Role>(decision);
  }
}

export interface ChannelHandler<Role = unknown> {
  readonly send: (ask: ChannelAsk<Role>) => Awaitable<ChannelOutcome<Role>>;
}

/** The base of a `@ChannelRole`. */
export abstract class ChannelOf<Role> {
  abstract send(ask: ChannelAsk<Role>): Awaitable<ChannelOutcome<Role>>;
}

export interface ChannelOptions<Deps extends Dependencies = Dependencies> extends Named, WithDeps<Deps> {}

/** Tells someone of a call that waits for approval, or decides it. */
export const Channel: <const Deps extends Dependencies = []>(
  options: ChannelOptions<Deps>,
) => ComponentDecorator<
  Deps,
  { readonly send: (ask: never) => Awaitable<{ readonly decision: unknown }> }
> = () => erased;

export const PauseAnswerer = {
  /** `app.resume` takes the thread's `owner`. */
  ThreadOwner: "threadOwner",
  /** `app.resume` takes `answeredBy`. The thread's owner cannot answer, and is not given the pause's id. */
  Channel: "channel",
} as const;
export type PauseAnswerer = (typeof PauseAnswerer)[keyof typeof PauseAnswerer];

export interface ChannelRoleOptions extends Named {
  /** The `input` of the tools that name this role. */
  readonly approves: DtoClass;
  readonly answeredBy: PauseAnswerer;
  /** Turns a reply in words into a decision. */
  readonly replyInterpreter?: AnyClass;
}

/** Says who approves a kind of call. The application's `providers` lists the one `@Channel` that extends it. */
export const ChannelRole: (options: ChannelRoleOptions) => ComponentDecorator<Dependencies> = () => erased;

export class ReplyInterpretation<Role = unknown> {
  private constructor(
    readonly decision: ApprovalDecision<Role> | undefined,
    readonly reason: string | undefined,
  ) {}

  static understood<Role = unknown>(decision: NoInfer<ApprovalDecision<Role>>): ReplyInterpretation<Role> {
    return new ReplyInterpretation<Role>(decision, undefined);
  }

  /** The pause stays open, and `app.resume` rejects with `UninterpretableReplyError`. */
  static notUnderstood<Role = unknown>(why: { readonly reason: string }): ReplyInterpretation<Role> {
    return new ReplyInterpretation<Role>(undefined, why.reason);
  }
}

export interface ReplyInterpreterInput<Self = unknown> {
  readonly ask: ApprovalAsk<Self>;
  readonly reply: string;
}

export interface ReplyInterpreterHandler<Self = unknown> {
  readonly interpret: (input: ReplyInterpreterInput<Self>) => Awaitable<ReplyInterpretation<Self>>;
}

export interface ReplyInterpreterOptions<Deps extends Dependencies = Dependencies>
  extends Named, ModelChoice, PromptOptions, PromptVariables, WithDeps<Deps> {
  /** By the model unless set. By code, the class implements `ReplyInterpreterHandler<Self>`. */
  readonly decidedBy?: DecidedBy;
}

/** Reads an approver's words as an approval or a rejection. */
export const ReplyInterpreter: <const Deps extends Dependencies = []>(
  options: ReplyInterpreterOptions<Deps>,
) => ComponentDecorator<Deps> = () => erased;
