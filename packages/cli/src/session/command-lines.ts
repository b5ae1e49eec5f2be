import type { AppOptions, CallerOptions, ProjectOptions, VariantOptions } from "../options.js";
import { shellWord } from "../terminal/shell.js";

export type Scope = ProjectOptions & AppOptions & VariantOptions & Pick<CallerOptions, "tenant">;

type Flags = Readonly<Record<string, string | true | undefined>>;

/** A command to print, for the same project, application, environment, profile and tenant as this one, and ready to paste. */
export function commandLine(scope: Scope, command: string, argument?: string, flags: Flags = {}): string {
  const { project, app, env, profile, tenant } = scope;
  const all: Flags = {
    project,
    app,
    env,
    profile,
    tenant: typeof tenant === "object" ? tenant.tenantId : tenant,
    ...flags,
  };
  const options = Object.entries(all).flatMap(([name, value]) =>
    value === undefined ? [] : value === true ? [`--${name}`] : [`--${name}`, shellWord(value)],
  );
  const given = argument === undefined ? [] : [shellWord(argument)];
  const words = argument?.startsWith("-") ? [...options, "--", ...given] : [...given, ...options];
  return ["agboss", command, ...words].join(" ");
}

/** Recovery is for every tenant. */
export function recoverLine(scope: Scope): string {
  return commandLine(scope, "runs recover", undefined, { tenant: undefined });
}
