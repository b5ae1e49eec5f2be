import { bearerTokenOf, credentialLookup } from "@agboss/agentcompose";
import { isRecord } from "@agboss/core";
import { AgbossError, checkCall, checkId, checkOptionKeys, invalid, messageOf } from "@agboss/runtime";
import type { Principal } from "../serving/index.js";

/** A way to present a credential, as descriptors tell it to clients. */
export type AuthScheme = { readonly type: "bearer" } | { readonly type: "apiKey"; readonly header: string };

/** Says who sent a request. Without a principal, the request is refused with 401. It must not read the body. */
export interface Authenticate {
  (request: Request): Principal | undefined | Promise<Principal | undefined>;
  /** What descriptors say of it: a bearer token, unless set. */
  readonly schemes?: readonly AuthScheme[];
}

const PRINCIPAL = ["owner", "tenant", "roles", "execution", "executionContext"];

/** Authenticates by `Authorization: Bearer <token>`. A token that is undefined, empty or repeated throws. */
export function bearerTokens(
  callers: readonly (Principal & { readonly token: string | undefined })[],
): Authenticate {
  const find = lookupOf("bearerTokens", "token", callers);
  return Object.assign((request: Request) => find(bearerTokenOf(request)), {
    schemes: [{ type: "bearer" }] as const,
  });
}

/** Authenticates by a header, `X-API-Key` unless set. A key that is undefined, empty or repeated throws. */
export function apiKeys(
  callers: readonly (Principal & { readonly key: string | undefined })[],
  options: { readonly header?: string | undefined } = {},
): Authenticate {
  checkOptionKeys("apiKeys", options, ["header"]);
  const { header = "X-API-Key" } = options;
  if (typeof header !== "string" || !/^[\w-]+$/.test(header)) {
    throw invalid("`header` of apiKeys", "the name of a header");
  }
  const find = lookupOf("apiKeys", "key", callers);
  return Object.assign((request: Request) => find(request.headers.get(header)), {
    schemes: [{ type: "apiKey", header }] as const,
  });
}

/** One without an owner would be taken for the caller of a server that has no authentication. */
export function checkPrincipal(what: string, principal: unknown): asserts principal is Principal {
  if (!isRecord(principal)) throw invalid(what, "an object with an `owner`");
  checkOptionKeys(what, principal, PRINCIPAL);
  const { owner, tenant, roles = [] } = principal;
  checkId(`${what}'s \`owner\``, owner);
  checkCall("execute", { tenant }, []);
  if (!Array.isArray(roles) || !roles.every((role) => typeof role === "string")) {
    throw invalid(`${what}'s \`roles\``, "a list of the names of channel roles");
  }
}

function lookupOf(
  caller: string,
  field: "token" | "key",
  callers: unknown,
): (presented: string | null | undefined) => Principal | undefined {
  if (!Array.isArray(callers) || callers.length === 0 || !callers.every(isRecord)) {
    throw invalid(`The argument of ${caller}`, `a list of one or more { ${field}, owner }`);
  }
  const entries = callers.map(({ [field]: secret, ...principal }, index) => {
    checkPrincipal(`Caller ${index + 1} of ${caller}`, principal);
    return [secret as string | undefined, principal] as const;
  });
  try {
    return credentialLookup(entries);
  } catch (error) {
    throw new AgbossError("option.invalid", `${caller}: ${messageOf(error)}`);
  }
}
