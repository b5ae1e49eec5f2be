// What the studio's server and the process that runs the project's code say to each other.
import type { BuiltModule } from "@agboss/compiler/light";
import type { Manifest } from "@agboss/core";
import type { Failure, RunEvent } from "@agboss/studio";
import type { AppOptions, CallerOptions, VariantOptions } from "../../options.js";
import type { Operations } from "./operations.js";

/** A build without errors. */
export interface Runnable {
  readonly directory: string;
  readonly modules: readonly BuiltModule[];
  readonly manifest: Manifest;
}

export interface HostOptions extends AppOptions, VariantOptions, Pick<CallerOptions, "tenant"> {
  readonly execution: object | undefined;
}

export type Method = keyof Operations;

export type ToHost =
  /** `inherited` names the runs that the host before it was driving. */
  | {
      readonly type: "open";
      readonly runnable: Runnable;
      readonly options: HostOptions;
      readonly inherited: readonly string[];
    }
  | { readonly type: "call"; readonly id: number; readonly method: Method; readonly args: readonly unknown[] }
  | { readonly type: "watch"; readonly id: number; readonly run: string }
  | { readonly type: "leave"; readonly id: number }
  | { readonly type: "stop" };

export type FromHost =
  | { readonly type: "ready" }
  /** It could not load the app, or the project's code threw outside any step. It ends after this. */
  | { readonly type: "broken"; readonly failure: Failure }
  | { readonly type: "stopping"; readonly inFlight: readonly string[] }
  | { readonly type: "event"; readonly id: number; readonly event: RunEvent }
  | { readonly type: "settled"; readonly id: number; readonly value?: unknown; readonly failure?: Failure };

/** How long a host that is stopped gives its runs to come to rest. The next one continues the others. */
export const DRAIN_MS = 2000;
