import { isIPv4, isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";

/** A host as a URL spells it: an IPv6 address goes in brackets. */
export const bracketed = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

/** The canonical name in `name`, `name:port` or an address, or undefined if the text is none of these. */
export function hostnameOf(host: string): string | undefined {
  const url = `http://${bracketed(host)}`;
  return /[\s/\\@?#,]/.test(host) || !URL.canParse(url) ? undefined : new URL(url).hostname;
}

/** Whether only this machine can reach the host. No name is looked up. */
export function isLoopback(host: string): boolean {
  const name = hostnameOf(host) ?? "";
  if (isIPv4(name)) return name.startsWith("127.");
  return name === "localhost" || name === "[::1]" || /^\[::ffff:7f[\da-f]{2}:[\da-f]+\]$/.test(name);
}

/** Whether the host stands for every address of the machine. */
export const isWildcard = (host: string): boolean => ["0.0.0.0", "[::]"].includes(hostnameOf(host) ?? "");

/** The names, beyond loopback, under which a server that is bound to `host` is reached without a proxy. */
export function ownHosts(host: string): string[] {
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  const names = isWildcard(host) ? [hostname(), ...addresses()] : [host];
  return names.filter((name) => hostnameOf(name) !== undefined);
}
