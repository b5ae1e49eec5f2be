import { AgentError, ErrorCodes } from "./errors.js";

/** The version of the contract that this SDK implements. */
export const AGENTCOMPOSE_VERSION = "0.1.0";

/** Below 1.0, each minor version is a contract of its own. */
const lineOf = (version: string): string | undefined => /^(0\.\d+|\d+)\./.exec(version)?.[1];

/** Throws `UnsupportedVersion` unless the version is compatible with ours. */
export function checkVersion(peer: string): void {
  const local = AGENTCOMPOSE_VERSION;
  if (lineOf(peer) === lineOf(local)) return;
  const message = `The agent is written for AgentCompose ${peer}, and this SDK speaks ${local}.`;
  throw new AgentError(ErrorCodes.UnsupportedVersion, message, { peer, local });
}
