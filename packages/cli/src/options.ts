import type { Tenant } from "@agboss/runtime";
import { type Command, InvalidArgumentError, Option } from "commander";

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

export interface VariantOptions {
  readonly env?: string;
  readonly profile?: string;
}

/** Adds the options by which a command that starts an app finds it. */
export function withAppOptions(command: Command): Command {
  return command
    .addOption(appOption())
    .addOption(envOption())
    .addOption(profileOption())
    .addOption(projectOption());
}

function envOption(): Option {
  return new Option("--env <name>", "the application's environment (default: dev)").argParser(name);
}

function profileOption(): Option {
  return new Option("--profile <name>", "the workflows' profile (default: base, which is none)").argParser(
    name,
  );
}

function name(text: string): string {
  if (text === "") throw new InvalidArgumentError("A name cannot be empty.");
  return text;
}

export interface CallerOptions {
  readonly owner?: string;
  readonly tenant?: Tenant;
}

export function ownerOption(description = "the id of the thread's owner"): Option {
  return new Option("--owner <id>", description).argParser(id);
}

export function tenantOption(description = "the tenant's id, or its context values as JSON"): Option {
  return new Option("--tenant <id | json>", description).argParser(tenant);
}

export interface StartOptions extends CallerOptions {
  readonly thread?: string;
  readonly execution?: string;
}

export function executionOption(): Option {
  return new Option("--execution <json>", "the values of the application's executionContext: JSON or @file");
}

export function id(text: string): string {
  if (text === "") throw new InvalidArgumentError("An id cannot be empty.");
  return text;
}

export function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function tenant(text: string): Tenant {
  if (!text.trimStart().startsWith("{")) return id(text);
  try {
    return JSON.parse(text) as Tenant;
  } catch {
    throw new InvalidArgumentError(
      "It begins with {, but is not JSON. Check that the shell keeps its quotes.",
    );
  }
}
