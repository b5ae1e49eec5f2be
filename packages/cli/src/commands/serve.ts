import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../failure.js";
import { ownerOption, port, tenantOption, withAppOptions } from "../options.js";
import { type Protocol, PROTOCOLS, type ServeOptions } from "../serve/options.js";

export function registerServe(program: Command): void {
  const command = program.command("serve").description("serve the workflows over HTTP, or over stdio");
  const overHttp = [
    new Option("--port <number>", "the port, or 0 for a free one").default(4000).argParser(port),
    new Option("--host <address>", "the address; any but loopback needs AGBOSS_TOKENS").default("127.0.0.1"),
    new Option("--allowed-hosts <names>", "the names that Host may hold besides the server's own").argParser(
      list,
    ),
    new Option("--allowed-origins <origins>", "the origins of the web pages that may call").argParser(list),
    new Option("--public-url <url>", "where callers reach it, behind a proxy"),
    new Option(
      "--protocols <names>",
      `which of ${PROTOCOLS.join(", ")} to speak besides JSON and chat, or none (default: all that are installed)`,
    ).argParser(protocols),
  ];
  for (const option of overHttp) command.addOption(option.conflicts("stdio"));
  command
    .option("--expose-errors", "tell callers the message of what a step, a tool or a provider failed with")
    .addOption(
      new Option("--stdio <protocol>", "speak on stdin and stdout instead").choices(["mcp", "agentcompose"]),
    )
    .addOption(ownerOption("with --stdio: who the host is"))
    .addOption(tenantOption("with --stdio and --owner: the host's tenant"));
  withAppOptions(command)
    .addHelpText("after", "\nAGBOSS_TOKENS lists the callers, as owner:token,owner:token or as JSON.")
    .action(async (options: ServeOptions) => {
      const { stdio, owner, tenant } = options;
      if (!stdio && (owner ?? tenant) !== undefined) {
        throw new UsageError("`--owner` and `--tenant` go with `--stdio`.", {
          fix: "Over HTTP, callers are named by AGBOSS_TOKENS.",
        });
      }
      if (tenant !== undefined && owner === undefined) {
        throw new UsageError("`--tenant` goes with `--owner`.");
      }
      await (await import("../serve/serve.js")).serve(options);
    });
}

/** With commas, or by repeating the option. */
function list(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((one) => one.trim())];
}

function protocols(text: string, earlier: readonly string[] = []): Protocol[] {
  const names = text === "none" ? [] : list(text, earlier);
  if (names.every((name) => PROTOCOLS.includes(name as Protocol))) {
    return PROTOCOLS.filter((one) => names.includes(one));
  }
  throw new InvalidArgumentError(`The protocols are ${PROTOCOLS.join(", ")}. For no others, write none.`);
}
