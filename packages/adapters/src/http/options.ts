import { checkOptionKeys, invalid } from "@agboss/runtime";
import type { ServiceOptions } from "../serving/index.js";
import type { Authenticate } from "./authentication.js";
import type { Binding } from "./binding.js";
import { protocolOf } from "./protocol.js";

export interface HandlerOptions extends ServiceOptions {
  /** Without it, every caller is the same one, and only loopback names are accepted in `Host`. */
  readonly authenticate?: Authenticate | undefined;
  /** The names that `Host` may hold besides loopback, on any port. `"*"` allows every name. It needs `authenticate`. */
  readonly allowedHosts?: readonly string[] | undefined;
  /** The origins of the web pages that may call, besides the server's own. `"*"` needs `authenticate`. */
  readonly allowedOrigins?: readonly string[] | undefined;
  /** 4 MiB by default. */
  readonly maxBodyBytes?: number | undefined;
  /** What the paths of requests begin with, such as `/api/agent`. */
  readonly basePath?: string | undefined;
  /** Where callers reach the handler, if a proxy changes that. Descriptors and links use it, and its host is allowed. */
  readonly publicUrl?: string | undefined;
  /** Protocols to speak besides JSON and chat. */
  readonly bindings?: readonly Binding[] | undefined;
}

const KEYS = [
  "authenticate",
  "allowedHosts",
  "allowedOrigins",
  "maxBodyBytes",
  "basePath",
  "publicUrl",
  "bindings",
  "starts",
  "onError",
  "exposeErrors",
];

export function checkOptions(caller: string, options: HandlerOptions, more: readonly string[] = []): void {
  checkOptionKeys(caller, options, [...more, ...KEYS]);
  const check = (key: keyof HandlerOptions, expected: string, fits: (value: unknown) => boolean): void => {
    if (options[key] !== undefined && !fits(options[key])) throw invalid(`\`${key}\` of ${caller}`, expected);
  };
  check("authenticate", "a function, such as bearerTokens([…])", (value) => typeof value === "function");
  check("allowedHosts", 'a list of names, such as ["agents.example.com"]', Array.isArray);
  check("allowedOrigins", 'a list of origins, such as ["https://app.example.com"]', Array.isArray);
  check("maxBodyBytes", "a whole number above 0", (value) => Number.isInteger(value) && Number(value) > 0);
  check("basePath", 'a path such as "/api/agent"', isPath);
  check("publicUrl", 'an address such as "https://agents.example.com/api"', isPlainUrl);
  check(
    "bindings",
    "a list of bindings. Call the function that makes each",
    (value) => Array.isArray(value) && value.every((one) => protocolOf(one)),
  );
}

function isPath(value: unknown): boolean {
  return typeof value === "string" && /^(\/[^/?#{}\\]+)*\/?$/.test(value);
}

function isPlainUrl(value: unknown): boolean {
  return typeof value === "string" && /^https?:\/\/[^?#@]+$/.test(value) && URL.canParse(value);
}
