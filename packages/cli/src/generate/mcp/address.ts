import { UsageError } from "../../failure.js";
import type { GenerateOptions } from "../generator.js";
import { literal, propertyKey } from "../source/literals.js";

/** The options of an `@McpServer` that say where it is. */
export type Address =
  | { readonly transport: "stdio"; readonly command: string; readonly args: string[]; readonly env: string[] }
  | { readonly transport: "http"; readonly url: string; readonly headers: Record<string, string> };

const VARIABLE = /^[A-Za-z_]\w*$/;

/** Without `--command` or `--url`, the server is the program named `fallback`. */
export function addressOf(options: GenerateOptions, fallback: string): Address {
  const { command, url, env = [], header = [], fromServer } = options;
  if (url === undefined) {
    if (header.length > 0) {
      throw new UsageError("--header is for a server with --url.", { fix: "Use --env." });
    }
    if (command === undefined && fromServer) {
      throw new UsageError("--from-server needs a server to ask.", { fix: "Add --command or --url." });
    }
    if (!env.every((name) => VARIABLE.test(name))) {
      throw new UsageError("--env takes a variable's name, without its value.", {
        fix: "Write --env NOTES_KEY.",
      });
    }
    const [program, ...args] = wordsOf(command ?? fallback);
    if (program) return { transport: "stdio", command: program, args, env: [...new Set(env)] };
    throw new UsageError("--command is empty.", {
      fix: 'Give a program and its arguments: --command "node server.js".',
    });
  }
  if (command !== undefined) {
    throw new UsageError("--command and --url each say where the server is.", { fix: "Give one of them." });
  }
  if (env.length > 0) throw new UsageError("--env is for a server with --command.", { fix: "Use --header." });
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(url) || !URL.canParse(url)) {
    throw new UsageError("--url must be an http or https URL without credentials.", {
      fix: "Give credentials with --header.",
    });
  }
  return { transport: "http", url, headers: Object.fromEntries(header.map(headerOf)) };
}

/** The address as source code, by option. */
export function addressOptions(address: Address): Record<string, string | false> {
  const list = (items: readonly string[]): string | false =>
    items.length > 0 && `[${items.map(literal).join(", ")}]`;
  if (address.transport === "stdio") {
    const { command, args, env } = address;
    return { transport: '"stdio"', command: literal(command), args: list(args), env: list(env) };
  }
  const headers = Object.entries(address.headers).map(
    ([name, from]) => `${propertyKey(name)}: ${literal(from)}`,
  );
  return {
    transport: '"http"',
    url: literal(address.url),
    headers: headers.length > 0 && `{ ${headers.join(", ")} }`,
  };
}

function headerOf(given: string): [string, string] {
  const [, name, variable = ""] = /^([A-Za-z][\w-]*)=(.*)$/.exec(given) ?? [];
  if (name && VARIABLE.test(variable)) return [name, variable];
  throw new UsageError("--header takes a header and the variable that holds its value.", {
    fix: "Write --header Authorization=NOTES_AUTH.",
  });
}

/** Splits at spaces outside quotes. Nothing is expanded, and a backslash is itself, as in a path on Windows. */
function wordsOf(line: string): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(quoted, ""))) {
    throw new UsageError("--command has a quote that is not closed.", {
      fix: "Close it, or put it in quotes of the other kind.",
    });
  }
  return (line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(quoted, "$1$2"));
}
