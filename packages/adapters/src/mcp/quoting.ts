import { stripVTControlCharacters } from "node:util";
import type { ServerSettings } from "./settings.js";

const MAX_QUOTED = 2000;
/** A shorter value, such as `1` or `true`, is no secret, and hiding it would garble the text around it. */
const MIN_SECRET = 6;
/** Some hosted servers have a key for a part of their path. */
const MIN_SECRET_SEGMENT = 16;
const SECRET_FLAG = /^--?[\w-]*(?:key|token|secret|password)(?:=(.*))?$/is;

/** Servers repeat what they were given in their logs and errors, which go on to stores and models. */
export function quoting(address: ServerSettings["address"]): ServerSettings["quote"] {
  const secrets = secretsIn(address)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
    .filter((value) => value.length >= MIN_SECRET)
    .sort((a, b) => b.length - a.length);
  return (words, keep = "start") => {
    const plain = stripVTControlCharacters(words);
    const text = secrets.reduce((all, secret) => all.replaceAll(secret, "***"), plain).trim();
    if (text.length <= MAX_QUOTED) return text;
    return keep === "start" ? `${text.slice(0, MAX_QUOTED)}…` : `…${text.slice(-MAX_QUOTED)}`;
  };
}

function secretsIn(address: ServerSettings["address"]): string[] {
  if (address.transport === "stdio") {
    const values = Object.values(address.env);
    const passwords = [...values, ...address.args].map((one) => /:\/\/[^/:]*:([^/]+)@/.exec(one)?.[1] ?? "");
    const flagged = address.args.flatMap((one, index, all) => {
      const flag = SECRET_FLAG.exec(one);
      return flag ? (flag[1] ?? all[index + 1] ?? []) : [];
    });
    return [...values, ...passwords, ...flagged];
  }
  const { url, headers } = address;
  return [
    ...Object.values(headers).flatMap((value) => [value, value.replace(/^\w+ +/, "")]),
    ...url.searchParams.values(),
    url.search,
    ...url.pathname.split("/").filter((segment) => segment.length >= MIN_SECRET_SEGMENT),
  ];
}
