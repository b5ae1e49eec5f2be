import type { ProjectOptions } from "../options.js";
import type { Name } from "./name.js";
import type { Plan } from "./plan.js";
import type { Survey } from "./survey.js";

export const PLACEMENT_OPTIONS = ["router", "agent", "tool", "after"] as const;
export type PlacementOption = (typeof PLACEMENT_OPTIONS)[number];

/** The options that say what to write. For an MCP server, `--tool` is one of these and not a place. */
export const SETTINGS = ["command", "url", "env", "header", "tool", "fromServer"] as const;

export interface GenerateOptions
  extends ProjectOptions, Partial<Readonly<Record<Exclude<PlacementOption, "tool">, string>>> {
  readonly tool?: readonly string[];
  readonly command?: string;
  readonly url?: string;
  readonly env?: readonly string[];
  readonly header?: readonly string[];
  readonly fromServer?: boolean;
  readonly workflow?: string;
  readonly dryRun?: boolean;
  readonly force?: boolean;
}

export interface Request {
  readonly name: Name;
  readonly options: GenerateOptions;
  readonly survey: Survey;
  readonly plan: Plan;
}

/** Writes one kind of component. It only adds to the plan: checking and writing are the same for every kind. */
export interface Generator {
  readonly kind: string;
  /** Endings that a name may have in place of the kind. */
  readonly otherSuffixes?: readonly string[];
  /** The placement options that it honours. The others are refused. */
  readonly takes: readonly PlacementOption[];
  readonly settings?: readonly (typeof SETTINGS)[number][];
  readonly run: (request: Request) => void | Promise<void>;
}
