import type { BuildResult } from "@agboss/compiler";
import type { Failure, Model, Problem } from "@agboss/studio";
import type { AppOptions, ProjectOptions, VariantOptions } from "../../options.js";
import type { Runnable } from "../host/protocol.js";

export type BuilderOptions = ProjectOptions & AppOptions & Pick<VariantOptions, "profile">;

export interface BuildReport {
  readonly type: "built";
  readonly result: BuildResult;
  readonly problems: readonly Problem[];
  readonly model?: Model;
  readonly runnable?: Runnable | undefined;
  /** Why a build without errors has no model, and whether the command line is to blame. */
  readonly failure?: Failure;
  readonly isUsage?: boolean;
}

export type BuilderReport =
  { readonly type: "began" } | { readonly type: "failed"; readonly failure: Failure } | BuildReport;
