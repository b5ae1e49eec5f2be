import { UsageError } from "../failure.js";
import { isCoded } from "../session/run-failure.js";
import { TOKENS_FORM } from "./tokens.js";

const OPTION = /`(host|allowedHosts|allowedOrigins|publicUrl)`(?: of serve)?/;

/** Throws a refusal of the options of `serve` in terms of the flags that gave them. */
export function refuseFlags(error: unknown): never {
  if (!isCoded(error)) throw error;
  const { code } = error;
  if (code === "serve.needs-authentication") {
    const message =
      "Without authentication, it is served only on loopback, to loopback names and named origins.";
    throw new UsageError(message, { code, fix: TOKENS_FORM });
  }
  if (code !== "option.invalid") throw error;
  const flagOf = (_match: string, name: string): string =>
    `\`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}\``;
  throw new UsageError(error.message.replace(OPTION, flagOf), { code });
}
