import { checkGuardOptions, type GuardOptions, isLoopback } from "@agboss/agentcompose";
import { AgbossError, messageOf } from "@agboss/runtime";
import type { HandlerOptions } from "./options.js";

/** The hosts and origins to answer. It throws if one is malformed, or would let strangers in without authentication. */
export function allowedBy(caller: string, options: HandlerOptions): GuardOptions {
  const { authenticate, allowedHosts = [], allowedOrigins, publicUrl } = options;
  const hosts = publicUrl === undefined ? allowedHosts : [...allowedHosts, new URL(publicUrl).host];
  const open = hosts.find((host) => !isLoopback(host));
  const opening =
    open === undefined ? allowedOrigins?.includes("*") && "every web page" : `callers of "${open}"`;
  if (!authenticate && opening) {
    throw new AgbossError(
      "serve.needs-authentication",
      `To answer ${opening}, ${caller} needs \`authenticate\`.`,
    );
  }
  const allowed = { allowedHosts: hosts, allowedOrigins };
  try {
    checkGuardOptions(allowed);
  } catch (error) {
    throw new AgbossError("option.invalid", messageOf(error));
  }
  return allowed;
}
