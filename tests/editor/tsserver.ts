import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type ts from "typescript";
import { onTestFinished } from "vitest";

type Location = ts.server.protocol.Location;

function locationOf(text: string, offset: number): Location {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, offset: (lines.at(-1) ?? "").length + 1 };
}

function offsetOf(text: string, { line, offset }: Location) {
  const before = text.split("\n").slice(0, line - 1);
  return before.reduce((sum, one) => sum + one.length + 1, offset - 1);
}

/** An editor on a folder: the real tsserver, driven over stdio. It ends with the test. */
export function openEditor(
  directory: string,
  tsserver = createRequire(import.meta.url).resolve("typescript/lib/tsserver.js"),
  flags = ["--pluginProbeLocations", directory],
) {
  const logFile = join(directory, "node_modules/tsserver.log");
  const logging = ["--logVerbosity", "normal", "--logFile", logFile];
  const child = spawn(
    process.execPath,
    [tsserver, "--disableAutomaticTypingAcquisition", ...logging, ...flags],
    {
      stdio: ["pipe", "pipe", "inherit"],
    },
  );
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await closed;
  });

  const events: string[] = [];
  const waiting = new Map<number, (response: ts.server.protocol.Response) => void>();
  createInterface(child.stdout).on("line", (line) => {
    if (!line.startsWith("{")) return;
    const message = JSON.parse(line);
    if (message.type === "event") events.push(message.event);
    else waiting.get(message.request_seq)?.(message);
  });

  async function request(command: string, args?: object) {
    const seq = waiting.size + 1;
    const answered = new Promise<ts.server.protocol.Response>((resolve) => waiting.set(seq, resolve));
    child.stdin.write(`${JSON.stringify({ seq, type: "request", command, arguments: args })}\n`);
    const response = await Promise.race([answered, closed.then(() => undefined)]);
    if (!response?.success) throw new Error(`${command}: ${response?.message ?? "tsserver has ended"}`);
    return response.body;
  }

  const buffers = new Map<string, string>();
  const path = (name: string) => join(directory, name).replaceAll("\\", "/");
  const textAt = (file: string) => buffers.get(file) ?? readFileSync(file, "utf8").replace(/^\uFEFF/, "");

  async function setText(file: string, text: string) {
    buffers.set(file, text);
    await request("updateOpen", { openFiles: [{ file, fileContent: text }] });
  }

  /** The place of the `|` in a piece of the file, which is opened if need be. */
  async function at(name: string, marked = "|") {
    const file = path(name);
    if (!buffers.has(file)) await setText(file, textAt(file));
    const start = textAt(file).indexOf(marked.replace("|", ""));
    if (start === -1) throw new Error(`${name} does not hold ${marked}`);
    return { file, ...locationOf(textAt(file), start + marked.indexOf("|")) };
  }

  async function rawDiagnostics(name: string): Promise<ts.server.protocol.Diagnostic[]> {
    return request("semanticDiagnosticsSync", await at(name));
  }

  const covered = (file: string, { start, end }: ts.server.protocol.TextSpan) =>
    textAt(file).slice(offsetOf(textAt(file), start), offsetOf(textAt(file), end));

  return {
    request,
    events,
    log: () => readFileSync(logFile, "utf8"),
    text: (name: string) => textAt(path(name)),

    /** Changes a file's text without saving it. */
    async type(name: string, from: string, to: string) {
      const { file } = await at(name, `|${from}`);
      await setText(file, textAt(file).replace(from, to));
    },

    async diagnostics(name: string) {
      return (await rawDiagnostics(name)).map((one) => ({
        code: one.source === "agboss" ? /^\[(.*?)]/.exec(one.text)?.[1] : `TS${one.code}`,
        at: covered(path(name), one),
        text: one.text,
        related: (one.relatedInformation ?? []).map(({ span }) => span && covered(span.file, span)),
      }));
    },

    async hover(name: string, marked: string): Promise<ts.server.protocol.QuickInfoResponseBody> {
      return request("quickinfo", await at(name, marked));
    },

    async completions(name: string, marked: string) {
      const { entries }: ts.server.protocol.CompletionInfo = await request(
        "completionInfo",
        await at(name, marked),
      );
      return entries.map((entry) => entry.name);
    },

    /** Applies the first quick fix of the file's first diagnostic, and returns its title. */
    async fix(name: string) {
      const [first] = await rawDiagnostics(name);
      if (!first) throw new Error(`${name} has no diagnostic`);
      const { start, end, code } = first;
      const [fix]: ts.server.protocol.CodeFixAction[] = await request("getCodeFixes", {
        file: path(name),
        ...{ startLine: start.line, startOffset: start.offset, endLine: end.line, endOffset: end.offset },
        errorCodes: [code],
      });
      for (const { fileName, textChanges } of fix?.changes ?? []) {
        const before = textAt(fileName);
        const after = textChanges.reduceRight(
          (text, one) =>
            text.slice(0, offsetOf(before, one.start)) + one.newText + text.slice(offsetOf(before, one.end)),
          before,
        );
        await setText(fileName, after);
      }
      return fix?.description;
    },
  };
}
