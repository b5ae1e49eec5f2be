import { validateHeaderName, validateHeaderValue } from "node:http";
import { isObject } from "@agboss/core";
import { AgbossError, type ConnectionHost, DURATION } from "@agboss/runtime";
import { McpServerError } from "./errors.js";
import { quoting } from "./quoting.js";

export interface StdioAddress {
  readonly transport: "stdio";
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string | undefined;
}

export interface HttpAddress {
  readonly transport: "http";
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

export interface ServerSettings {
  readonly name: string;
  readonly address: StdioAddress | HttpAddress;
  readonly timeoutMs: number | undefined;
  /** Makes the server's own words fit for a message. */
  readonly quote: (words: string, keep?: "start" | "end") => string;
}

type Options = Readonly<Record<string, unknown>>;
type Variables = NonNullable<ConnectionHost["processEnv"]>;

/** The longest that one `setTimeout` can wait. */
export const MAX_DELAY = 2 ** 31 - 1;
const VARIABLE = /^[A-Za-z_]\w*$/;
/** Anything else may be a token that was written where its variable's name belongs, and is not shown. */
const PLAINLY_A_NAME = /^([A-Z_][A-Z\d_]*|[a-z_]+)$/;

/** Checks a server's settings and reads its variables. No message holds a value. */
export function settingsOf(name: string, options: Options, variables: Variables): ServerSettings {
  const reader = new SettingsReader(name, options, variables);
  const address = options.transport === "http" ? reader.http() : reader.stdio();
  const { timeout } = options;
  const [duration, isDuration] = DURATION;
  if (timeout !== undefined && !isDuration(timeout)) throw reader.invalid("timeout", duration);
  reader.requireVariables();
  const timeoutMs = timeout && Math.min(timeout.milliseconds, MAX_DELAY);
  return { name, address, timeoutMs, quote: quoting(address) };
}

class SettingsReader {
  private readonly unset: string[] = [];

  constructor(
    private readonly name: string,
    private readonly options: Options,
    private readonly variables: Variables,
  ) {}

  stdio(): StdioAddress {
    const { command, args = [], cwd } = this.options;
    if (!isText(command) || command.trim() === "") throw this.invalid("command", "a program's name or path");
    if (!Array.isArray(args) || !args.every(isText)) throw this.invalid("args", "a list of strings");
    if (cwd !== undefined && !isText(cwd)) throw this.invalid("cwd", "a folder's path");
    return { transport: "stdio", command, args, cwd, env: { ...this.env(), ...this.envFields() } };
  }

  http(): HttpAddress {
    const { urlField, headers = {} } = this.options;
    const key = urlField === undefined ? "url" : "urlField";
    const text = key === "url" ? this.options.url : this.variable(urlField, key);
    this.requireVariables();
    const holding = key === "url" ? "" : "the name of a field or a variable that holds ";
    const url = typeof text === "string" && URL.canParse(text) ? new URL(text) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) throw this.invalid(key, `${holding}an http or https URL`);
    if (url.username || url.password) {
      throw this.invalid(key, `${holding}a URL without credentials, which go in \`headers\``);
    }
    if (!isObject(headers)) throw this.invalid("headers", "an object of variables' names");
    const entries = Object.entries(headers).map(([header, variable]) => {
      if (!passes(() => validateHeaderName(header))) throw this.invalid("headers", "keyed by headers' names");
      const value = this.variable(variable, `headers.${header}`).trim();
      if (passes(() => validateHeaderValue(header, value))) return [header, value] as const;
      throw this.invalid(`headers.${header}`, "a variable that holds one line of Latin-1 text");
    });
    return { transport: "http", url, headers: Object.fromEntries(entries) };
  }

  requireVariables(): void {
    if (this.unset.length === 0) return;
    const are = this.unset.length === 1 ? "is" : "are";
    const fault = `needs ${this.unset.join(", ")}, which ${are} not set.`;
    throw new McpServerError("mcp.unset-variable", this.name, fault);
  }

  invalid(key: string, expected: string): AgbossError {
    return new AgbossError(
      "setting.invalid",
      `\`${key}\` of the MCP server ${JSON.stringify(this.name)} must be ${expected}.`,
    );
  }

  private env(): Record<string, string> {
    const { env = [] } = this.options;
    if (Array.isArray(env)) {
      return Object.fromEntries(
        env.map((name, index) => [String(name), this.variable(name, `env[${index}]`)]),
      );
    }
    if (!isObject(env) || !Object.keys(env).every((name) => VARIABLE.test(name))) {
      throw this.invalid("env", "a list of variables' names, or an object of their values");
    }
    for (const [name, value] of Object.entries(env)) {
      if (value === undefined) this.unset.push(name);
      else if (!isText(value)) throw this.invalid(`env.${name}`, "a string");
    }
    return env as Record<string, string>;
  }

  private envFields(): Record<string, string> {
    const { envFields = {} } = this.options;
    if (!isObject(envFields) || !Object.keys(envFields).every((name) => VARIABLE.test(name))) {
      throw this.invalid("envFields", "an object that gives each variable the name of a field");
    }
    return Object.fromEntries(
      Object.entries(envFields).map(([name, field]) => [name, this.variable(field, `envFields.${name}`)]),
    );
  }

  private variable(name: unknown, key: string): string {
    if (typeof name !== "string" || !VARIABLE.test(name)) {
      throw this.invalid(key, "the name of a variable, and not its value");
    }
    const value = this.variables[name];
    // A CI system gives a secret that it does not have as an empty string.
    if (isText(value) && value !== "") return value;
    this.unset.push(PLAINLY_A_NAME.test(name) ? name : `the variable that \`${key}\` names`);
    return "";
  }
}

function isText(value: unknown): value is string {
  return typeof value === "string" && !value.includes("\0");
}

function passes(check: () => void): boolean {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}
