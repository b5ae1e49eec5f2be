import { invalidOption } from "../sql/options.js";

/** A connection URL, and what may be said of it. */
export interface Address {
  readonly url: string;
  /** The database, as the start of a sentence. */
  readonly subject: string;
  /** Hides the password in a text. */
  redact(text: string): string;
}

export function addressOf(url: unknown): Address {
  const invalid = (advice: string): Error =>
    invalidOption(
      "providePostgres",
      "url",
      `a URL such as postgres://user:password@host:5432/database${advice}`,
    );
  if (url === undefined || url === "") {
    throw invalid(", but it has no value. If it comes from a variable, set that");
  }
  if (typeof url !== "string" || !/^postgres(ql)?:\/\//.test(url)) throw invalid("");

  // pg allows a user without a host, for a socket that the query names.
  const parsed = URL.parse(url) ?? URL.parse(url.replace("@/", "@localhost/"));
  // After a bare `/`, `?` or `#`, the rest of a password would pass for a database's name, and be shown.
  if (
    !parsed ||
    /[@#]/.test(parsed.pathname + parsed.hash) ||
    (!parsed.pathname && parsed.search.includes("@"))
  ) {
    throw invalid(", with any special character of the password percent-encoded");
  }
  const passwords = [parsed.password, decoded(parsed.password), ...parsed.searchParams.getAll("password")];
  const host = parsed.searchParams.get("host") ?? decoded(parsed.host);
  return {
    url,
    subject: `The PostgreSQL database ${host}${decoded(parsed.pathname)}`.trimEnd(),
    redact: (text) =>
      passwords.filter(Boolean).reduce((rest, password) => rest.replaceAll(password, "***"), text),
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
