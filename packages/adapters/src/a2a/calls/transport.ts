import type { Content } from "../../serving/index.js";
import type { A2AEvent, A2AReply } from "./types.js";

/** One call, as a transport sees it. */
export interface Exchange {
  readonly content: Content;
  readonly threadId: string | undefined;
  readonly taskId: string | undefined;
  readonly skill: string | undefined;
  /** Aborts when the call has been given up, and there is no more to wait for. */
  readonly signal: AbortSignal;
  /** Comes just before the input is sent. It throws if the call has been given up. */
  sending(cancel: CancelTask): void;
  /** The agent has taken the input, for this task. */
  accepted(taskId: string): void;
  /** Lets go of something when the call is over, after any cancel. */
  afterwards(release: () => Promise<void>): void;
  /** Makes the agent's own words fit for a message. The transport sets it, knowing what is secret. */
  quote: (words: string) => string;
}

export type Progress = AsyncGenerator<A2AEvent, A2AReply>;

export type CancelTask = (taskId: string, signal: AbortSignal) => Promise<unknown>;

/** A protocol's way to an agent. Making one contacts nothing. */
export interface Transport {
  /** Sends the input, and follows its task until that ends or waits. */
  carry(exchange: Exchange): Progress;
  close?(): Promise<void>;
}
