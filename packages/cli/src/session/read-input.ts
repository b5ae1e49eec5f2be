import { createReadStream, existsSync } from "node:fs";
import type { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";
import { decode } from "../decode.js";
import { CommandError, UsageError } from "../failure.js";
import { stderr } from "../terminal/output.js";

const MOST_MEGABYTES = 32;

/** The value that an option such as `--input` gives: JSON itself, `@file`, or `-` for standard input. */
export async function readInput(option: string, argument: string): Promise<unknown> {
  if (argument === "-") {
    if (process.stdin.isTTY) stderr.line("Reading JSON from standard input, until its end.");
    return readJson(process.stdin, "Standard input");
  }
  if (argument.startsWith("@")) {
    const path = argument.slice(1);
    return readJson(createReadStream(path), `The file "${path}"`);
  }
  try {
    return JSON.parse(argument);
  } catch {
    throw new UsageError(`\`${option}\` ${await whyNotJson(argument)}`, {
      code: "cli.invalid-json",
      fix: existsSync(argument)
        ? `To read that file, write \`${option} @${argument}\`.`
        : `Check that the shell keeps its quotes, or put it in a file and write \`${option} @file\`.`,
    });
  }
}

export async function readObject(option: string, argument: string): Promise<object> {
  const value = await readInput(option, argument);
  if (typeof value === "object" && value !== null) return value;
  throw new UsageError(`\`${option}\` has to be a JSON object.`, { code: "cli.invalid-json" });
}

async function readJson(stream: Readable, subject: string): Promise<unknown> {
  const text = decode(await readBytes(stream, subject));
  if (text === undefined) {
    throw new CommandError(`${subject} is not UTF-8, nor UTF-16 with a byte order mark.`, {
      code: "cli.unreadable-input",
      fix: "Save it as UTF-8.",
    });
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError(`${subject} ${await whyNotJson(text)}`, { code: "cli.invalid-json" });
  }
}

/** Stops at the limit, so a huge file or an endless pipe is refused at once. */
async function readBytes(stream: Readable, subject: string): Promise<Buffer> {
  const code = "cli.unreadable-input";
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MOST_MEGABYTES * 2 ** 20) break;
    }
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [, reason = message] = getSystemErrorMap().get(errno) ?? [];
    throw new UsageError(`${subject} cannot be read: ${reason}.`, { code });
  }
  if (size <= MOST_MEGABYTES * 2 ** 20) return Buffer.concat(chunks);
  throw new CommandError(`${subject} is larger than ${MOST_MEGABYTES} MB.`, {
    code,
    fix: "Split it over several runs, or give a path that an action reads.",
  });
}

export async function whyNotJson(text: string): Promise<string> {
  return (await import("./json-fault.js")).jsonFault(text);
}
