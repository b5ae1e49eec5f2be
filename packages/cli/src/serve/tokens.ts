import type { bearerTokens } from "@agboss/adapters/http";
import { CommandError } from "../failure.js";

export type Callers = Parameters<typeof bearerTokens>[0];

export const TOKENS_FORM =
  'Set AGBOSS_TOKENS to owner:token,owner:token, or to JSON such as [{"owner":"ann","token":"…","roles":["manager"]}].';

/** No message quotes the variable. One that is set but empty is refused, so that a lost secret opens nothing. */
export function callersIn(text: string | undefined): Callers | undefined {
  if (text === undefined) return undefined;
  if (text.trimStart().startsWith("[")) {
    try {
      return JSON.parse(text) as Callers;
    } catch {
      throw badTokens("It begins with [, but is not JSON.");
    }
  }
  if (text.trim() === "") throw badTokens("It is empty.");
  return text.split(",").map((entry, index) => {
    const [, owner, token] = /^([^:]+):(.+)$/.exec(entry.trim()) ?? [];
    if (owner === undefined) throw badTokens(`Entry ${index + 1} is not owner:token.`);
    return { owner: owner.trim(), token: token?.trim() };
  });
}

export function badTokens(reason: string): CommandError {
  return new CommandError(`AGBOSS_TOKENS cannot be read. ${reason}`, {
    code: "serve.bad-tokens",
    fix: TOKENS_FORM,
  });
}
