import { Option } from "commander";

export interface ProjectOptions {
  readonly project?: string;
}

export interface JsonOptions {
  readonly json?: boolean;
}

export function projectOption(): Option {
  return new Option("-p, --project <path>", "the project's folder or tsconfig file (default: the nearest)");
}

export interface AppOptions {
  readonly app?: string;
}

export function appOption(): Option {
  return new Option("--app <name>", "the application to use, or a workflow to use on its own");
}
