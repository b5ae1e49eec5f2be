import { bearerTokenOf, credentialLookup } from "../http/credentials.js";
import { ANONYMOUS, type Awaitable, type Caller } from "../service.js";
import { isRecord } from "../support/json.js";
import { problemsOf, summaryOf } from "../wire/checks.js";
import { authScheme } from "../wire/shapes.js";
import type { AuthScheme } from "../wire/types.js";
import { DEFAULT_API_KEY_HEADER } from "./protocol.js";

export interface HttpAuth extends Omit<AuthScheme, "type"> {
  /** That of the descriptor's `auth` by default. An `oauth2` token arrives as a bearer token. */
  type?: "bearer" | "apiKey" | "oauth2";
  /** Each caller's secret under the caller's id, or a function that gives the id for a secret that it accepts. */
  credentials:
    Readonly<Record<string, string | undefined>> | ((secret: string) => Awaitable<string | undefined>);
}

export interface Authentication {
  readonly scheme: AuthScheme | undefined;
  readonly authenticate: (request: Request) => Awaitable<Caller | undefined>;
}

/** Joins what the descriptor declares with what the server is given. An agent is never served less safely than it says. */
export function authenticationOf(
  declared: AuthScheme | undefined,
  auth: HttpAuth | undefined,
): Authentication {
  const promised = declared?.type === "none" ? undefined : declared;
  if (auth === undefined) {
    if (!promised) return { scheme: declared, authenticate: () => ANONYMOUS };
    throw new TypeError(
      `The descriptor declares ${promised.type} authentication, so the server needs \`auth: { credentials }\`.`,
    );
  }

  const { credentials, ...given } = auth;
  const scheme = { ...promised, ...(JSON.parse(JSON.stringify(given)) as object) } as AuthScheme;
  const problems = problemsOf(authScheme, scheme);
  if (problems.length > 0) throw new TypeError(summaryOf("`auth` is invalid", problems));
  if (scheme.type === "none") throw new TypeError("`auth` cannot be of type none. Leave it out instead.");
  if (promised && promised.type !== scheme.type) {
    throw new TypeError(
      `The descriptor declares ${promised.type} authentication, but \`auth\` is ${scheme.type}.`,
    );
  }

  const callerIdOf = typeof credentials === "function" ? credentials : lookupIn(credentials);
  return {
    scheme,
    async authenticate(request) {
      const secret =
        scheme.type === "apiKey"
          ? request.headers.get(scheme.name ?? DEFAULT_API_KEY_HEADER)
          : bearerTokenOf(request);
      const id = secret ? await callerIdOf(secret) : undefined;
      return typeof id === "string" && id !== ANONYMOUS.id ? { id } : undefined;
    },
  };
}

function lookupIn(
  credentials: Readonly<Record<string, string | undefined>>,
): (secret: string) => string | undefined {
  const entries = isRecord(credentials) ? Object.entries(credentials) : [];
  if (entries.length === 0 || entries.some(([id]) => id === ANONYMOUS.id)) {
    throw new TypeError("`auth.credentials` must be a function, or hold each caller's secret under its id.");
  }
  return credentialLookup(entries.map(([id, secret]) => [secret, id]));
}
